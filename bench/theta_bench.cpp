// Theta chains and SQIsign's verification through the headers, named work/backend.
#include <isowalk/protocols/sqisign.hpp>

#include "harness.hpp"

namespace isowalk::bench {
namespace {

/// A chain's work does not depend on its values, so they need be no kernel.
template <Modulus M, BackendFor<M> Backend>
void add_chain(std::size_t steps) {
  const Fp2Field<M, Backend> field;
  const std::string backend(field.backend_name());
  const auto prepare = [=] {
    const auto t = Point<Fp2<M, Backend>>::affine(field.from_integer(2, 3));
    return [chain = ThetaChain(field, steps), t] { return chain({t.x, t.z}, {t, t}, {t, t}).is_sound; };
  };
  add("chain/" + std::to_string(field.base().bits()) + "-bits/" + std::to_string(steps) + "-steps/" + backend, backend,
      prepare, benchmark::kMicrosecond);
}

template <SqisignParams P, BackendFor<SqisignPrime<P>> Backend>
void add_verification() {
  const auto scheme = std::make_shared<const Sqisign<P, Backend>>();
  const std::string set(P::name), backend(scheme->backend_name());
  const runtime::SignedMessage signed_message = runtime::Suite(set).example().value();
  const auto add_work = [&](const std::string& name, const auto& key) {
    auto work = [=] { return *scheme->verify(key, signed_message.message, signed_message.signature.bytes); };
    add(
        name + "/" + set + "/" + backend, backend, [work] { return work; }, benchmark::kMicrosecond);
  };
  add_work("verify", signed_message.public_key);
  add_work("verify-prepared", *scheme->prepare(signed_message.public_key));
}

template <class Backend>
void add_all() {
  add_chain<SmoothPrime<Factor{2, 128}, Factor{3, 76}, Factor{5}, Factor{7}>, Backend>(126);
  add_verification<params::Sqisign128, Backend>();
  add_verification<params::Sqisign192, Backend>();
  add_verification<params::Sqisign256, Backend>();
}

}  // namespace
}  // namespace isowalk::bench

int main(int argc, char** argv) {
  isowalk::bench::add_all<isowalk::backend::Default>();
  isowalk::bench::add_all<isowalk::backend::DefaultScalar>();
  return isowalk::bench::run(argc, argv);
}
