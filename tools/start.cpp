#include "start.hpp"

namespace isowalk::tool {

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

AnyExchange start_exchange(const SchemeContext& context, EngineChoice choice, Console& console) {
  // Building an engine for a large set takes a while, so a set that the scheme cannot use is refused first.
  if (context.info().family == Family::sike) (void)sike_message_size(context.set);
  if (context.info().family == Family::signature) (void)proof_rounds(context.set);
  choice.progress = console.progress();
  AnyExchange exchange(make_engine(context.set, context.base(), choice));
  console.security(security_of(context, exchange));
  return exchange;
}

}  // namespace isowalk::tool
