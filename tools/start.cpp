#include "start.hpp"

#include "planning.hpp"

namespace isowalk::tool {

std::string status_of(const ParameterSet& set, Scheme scheme) {
  return security_status(set, scheme, Fp2Field(RuntimeModulus<max_prime_bits>(set.p)));
}

std::string security_of(const SchemeContext& context, const AnyExchange& exchange) {
  switch (context.info().family) {
    case Family::pqdh:
      return Pqdh(exchange).security();
    case Family::pake:
      return Pake<AnyExchange>(exchange).security();
    case Family::sike:
      return BasicSike(exchange).security();
    case Family::signature:
      return detail::proof_security(exchange.security());
    default:
      return exchange.security();
  }
}

AnyExchange start_exchange(const SchemeContext& context, const SchemeArguments& arguments, Console& console) {
  // Building an engine for a large set takes a while, so a set that the scheme cannot use is refused first.
  if (context.info().family == Family::sike) (void)sike_message_size(context.set);
  if (context.info().family == Family::signature) (void)proof_rounds(context.set);
  AnyExchange exchange(
      make_engine(context.set, context.base(), resolve_choice(context.set, arguments, "backend", console)));
  console.security(security_of(context, exchange));
  return exchange;
}

}  // namespace isowalk::tool
