#include "render/shared_strategy.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/wording.hpp"
#include "render/datum.hpp"
#include "render/json_values.hpp"
#include "render/tables.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::SharedStrategy;
using exact::Integer;
using TextRows = std::vector<std::vector<std::string>>;

// Scaled to length 1, and rounded.
std::vector<std::string> decimals_of(const std::vector<Integer>& vector) {
    Integer norm;
    for (const Integer& x : vector) norm.add_product(x, x);
    std::vector<std::string> texts;
    for (const Integer& x : vector) {
        const double size = std::sqrt(exact::Rational(x * x, norm).to_double());
        texts.push_back(fmt::format("{}{:.6f}", x.sign() < 0 && size >= 5e-7 ? "-" : "", size));
    }
    return texts;
}

std::vector<std::string> integers_of(const std::vector<Integer>& vector) {
    std::vector<std::string> texts;
    texts.reserve(vector.size());
    for (const Integer& x : vector) texts.push_back(x.str());
    return texts;
}

// The first row is the header. Without entanglement, a direction would say nothing.
TextRows rows_of(const SharedStrategy& strategy, std::vector<std::string> (*spell)(const std::vector<Integer>&)) {
    const auto& [first, second] = strategy.names;
    if (strategy.state.empty()) {
        TextRows rows{{first + " sees", second + " sees", first, second, "chance"}};
        for (const auto& [seen, options, chance] : strategy.joints)
            rows.push_back({seen[0].value_or(""), seen[1].value_or(""), options[0].value_or(""),
                            options[1].value_or(""), chance.str()});
        return rows;
    }
    const size_t dimension = strategy.state.size() > 1 ? strategy.state.size() : 0;
    TextRows rows{{"ally", "sees", "takes"}};
    for (size_t k = 0; k < dimension; ++k) rows[0].push_back(fmt::format("|{}>", k));
    for (const SharedStrategy::Ray& ray : strategy.rays) {
        rows.push_back({strategy.names[ray.chooser], ray.seen, ray.option});
        if (dimension > 0) std::ranges::copy(spell(ray.direction), std::back_inserter(rows.back()));
    }
    return rows;
}

Json json_of_pair(const std::array<std::optional<std::string>, 2>& texts) {
    Json pair = Json::array();
    for (const std::optional<std::string>& text : texts) pair.push_back(text ? Json(*text) : Json());
    return pair;
}

}  // namespace

std::string shared_introduction(const SharedStrategy& strategy) {
    if (strategy.state.empty()) return "The allies' choices have these joint chances, given what each sees.";
    if (strategy.state.size() == 1) return "The allies need no entanglement for this plan.";
    std::string state;
    const std::vector<std::string> coefficients = decimals_of(strategy.state);
    for (size_t k = 0; k < coefficients.size(); ++k)
        state += fmt::format("{}{} |{}>|{}>", k > 0 ? " + " : "", coefficients[k], k, k);
    return fmt::format(
        "The allies share the state {}. Each measures its part in the basis for what it sees, and takes the option of "
        "the direction that it finds. These are rounded; --json has the exact vectors.",
        state);
}

std::vector<std::vector<Cell>> shared_rows(const SharedStrategy& strategy, size_t most) {
    const TextRows rows = rows_of(strategy, decimals_of);
    std::vector<std::vector<Cell>> cells;
    for (size_t i = 0; i < rows.size() && i <= most; ++i) {
        std::vector<Cell>& line = cells.emplace_back();
        for (const std::string& text : rows[i]) line.push_back({printable(text), i == 0 ? Ink::quiet : Ink::plain});
    }
    return cells;
}

std::string shared_strategy_text(const SharedStrategy& strategy, bool in_full, const Style& style) {
    constexpr size_t most_rows = 100;
    const size_t count = std::max(strategy.joints.size(), strategy.rays.size());
    const std::vector<std::vector<Cell>> cells = shared_rows(strategy, in_full ? count : most_rows);
    const std::string alignment = strategy.state.empty() ? "lllll" : "lll" + std::string(cells[0].size() - 3, 'r');
    std::string text = wrapped(shared_introduction(strategy), 0) + "\n\n" + in_columns(cells, alignment, style);
    if (cells.size() <= count)
        text += fmt::format("and {} more; --all prints them\n", with_commas(count + 1 - cells.size()));
    const answer::Answer& heading = strategy.heading;
    return fmt::format("{}\nValue  {}\n\n{}", text, datum_text(strategy.value),
                       provenance(heading, counted(heading.states, "state"), style));
}

std::string shared_strategy_json(const SharedStrategy& strategy) {
    Json json = document(strategy.heading);
    json["value"] = json_of(strategy.value);
    json["allies"] = strategy.names;
    if (!strategy.state.empty()) json["state"] = integers_of(strategy.state);
    Json& rows = json[strategy.state.empty() ? "box" : "measurements"] = Json::array();
    for (const auto& [seen, options, chance] : strategy.joints)
        rows.push_back({{"seen", json_of_pair(seen)}, {"options", json_of_pair(options)}, {"chance", chance.str()}});
    for (const SharedStrategy::Ray& ray : strategy.rays)
        rows.push_back({{"chooser", strategy.names[ray.chooser]},
                        {"seen", ray.seen},
                        {"option", ray.option},
                        {"direction", integers_of(ray.direction)}});
    return written(json);
}

std::string shared_strategy_csv(const SharedStrategy& strategy) {
    TextRows rows = rows_of(strategy, integers_of);
    if (strategy.state.size() > 1) {
        rows.push_back({"", "", "state"});
        std::ranges::copy(integers_of(strategy.state), std::back_inserter(rows.back()));
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) text += csv_line(row);
    return text;
}

}  // namespace montmort::render
