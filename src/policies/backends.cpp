// The backends by name. Their kernels are compiled here, once for every field that is chosen at run time.
#include "policies.hpp"

namespace isowalk::runtime {
namespace {

using backend::detail::AnySize;

struct NamedBackend {
  std::string name;
  bool is_available;
  detail::SharedMethod (*method)(const AnySize&);
};

template <class Backend>
NamedBackend named_backend() {
  return {std::string(Backend::name()), Backend::available(),
          [](const AnySize& modulus) { return backend::detail::method_of(Backend(), modulus); }};
}

/// The default comes first. A name may come twice, since a default is named after one that it chooses. It then means
/// the last.
std::vector<NamedBackend> target_backends() {
#ifdef __x86_64__
  return {named_backend<backend::Default>(), named_backend<backend::Avx2>(), named_backend<backend::DefaultScalar>(),
          named_backend<backend::Generic>()};
#elif defined(__aarch64__)
  return {named_backend<backend::Default>(), named_backend<backend::Neon>(), named_backend<backend::A64>(),
          named_backend<backend::Generic>()};
#else
  return {named_backend<backend::Generic>()};
#endif
}

}  // namespace

std::vector<std::string> known_backends() { return {"auto", "generic", "adx", "avx2", "avx512", "a64", "neon"}; }

std::vector<std::string> backends() {
  std::vector<std::string> names;
  for (const NamedBackend& each : target_backends()) {
    if (each.is_available && std::ranges::count(names, each.name) == 0) names.push_back(each.name);
  }
  return names;
}

std::string detail::choose_backend(const std::string& wanted, const std::vector<std::string>& available) {
  if (wanted == "auto") return available.front();
  if (std::ranges::count(available, wanted) > 0) return wanted;
  std::string others;
  for (const std::string& name : available) others.append(others.empty() ? "" : ", ").append(name);
  throw UsageError("the " + wanted + " backend is not available: this build runs " + others +
                   " for this scheme on this CPU");
}

detail::SharedMethod detail::find_method(const std::string& backend, const Natural& p) {
  const std::vector<NamedBackend> all = target_backends();
  if (backend == "auto") return all.front().method(AnySize(p));
  return std::ranges::find(all.rbegin(), all.rend(), choose_backend(backend, backends()), &NamedBackend::name)
      ->method(AnySize(p));
}

detail::SharedMethod detail::scalar_method(const Natural& p) {
  return backend::detail::method_of(backend::DefaultScalar(), AnySize(p));
}

}  // namespace isowalk::runtime
