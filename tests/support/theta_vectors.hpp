// A case of tests/vectors/theta.json, over a field.
#pragma once

#include <nlohmann/json.hpp>

#include <isowalk/theta/chain.hpp>

namespace isowalk::test {

inline Natural prime_of(const nlohmann::json& chain) { return Natural::parse(chain.at("p").get<std::string>()); }

template <Field F>
struct ThetaCase {
  ThetaCase(const detail::FieldOf<F>& field, const nlohmann::json& chain) : steps(chain.at("steps")) {
    const auto element = [&](const nlohmann::json& parts) {
      return field.from_naturals(Natural::parse(parts[0].get<std::string>()),
                                 Natural::parse(parts[1].get<std::string>()));
    };
    const auto point = [&](const nlohmann::json& x) {
      return x.is_null() ? Point<F>{field.one(), field.zero()} : Point<F>::affine(element(x));
    };
    const auto pair = [&](const nlohmann::json& both) { return ProductPoint<F>{point(both[0]), point(both[1])}; };
    domain = {element(chain["domain"][0]), element(chain["domain"][1])};
    codomain = {element(chain["codomain"][0]), element(chain["codomain"][1])};
    t1 = pair(chain["generators"][0]);
    t2 = pair(chain["generators"][1]);
    for (const nlohmann::json& each : chain["points"]) points.push_back(pair(each));
    for (const nlohmann::json& each : chain["images"]) images.push_back(pair(each));
  }

  /// The generators, doubled so many times.
  [[nodiscard]] ProductPoint<F> doubled(ProductPoint<F> t, std::size_t times) const {
    const auto e = Curve<F>::from_coefficient(domain.first), other = Curve<F>::from_coefficient(domain.second);
    for (std::size_t k = 0; k < times; ++k) t = {dbl(t.first, e), dbl(t.second, other)};
    return t;
  }

  std::size_t steps;
  CurveProduct<F> domain, codomain;
  ProductPoint<F> t1, t2;
  std::vector<ProductPoint<F>> points, images;  ///< The first three are (P, 0), (Q, 0) and (P - Q, 0) for a basis.
};

}  // namespace isowalk::test
