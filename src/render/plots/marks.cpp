#include "render/plots/marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/datum.hpp"

namespace montmort::render {

using answer::Datum;

std::string_view class_of(Certainty certainty) {
    constexpr std::array<std::string_view, 3> names{"exact", "enclosed", "estimated"};
    return names[static_cast<size_t>(certainty)];
}

Markup marker(Certainty certainty, std::string_view colour, double radius) {
    if (certainty == Certainty::exact) return element("circle", {{"r", radius}, {"fill", colour}});
    const std::string outline = certainty == Certainty::enclosed
                                    ? fmt::format("M-{0} -{0}H{0}V{0}H-{0}z", coordinate(radius))
                                    : fmt::format("M-{0} 0L0 -{0}L{0} 0L0 {0}z", coordinate(1.4 * radius));
    return element("path", {{"class", class_of(certainty)}, {"d", outline}, {"fill", colour}, {"stroke", colour}});
}

Markup arrowhead(bool points_up, std::string_view colour) {
    return element("path", {{"d", points_up ? "M-5 3L0 -6L5 3z" : "M-5 -3L0 6L5 -3z"}, {"fill", colour}});
}

Markup swatch(std::string_view colour, Certainty certainty) {
    return element("rect", {{"class", class_of(certainty)},
                            {"x", -7},
                            {"y", -6},
                            {"width", 14},
                            {"height", 12},
                            {"fill", colour},
                            {"stroke", colour}});
}

void add_keys(Canvas& canvas, const std::set<Certainty>& certainties, bool are_bars, std::string_view colour) {
    constexpr std::array texts{"exact", "certain enclosure", "estimate, with its 99% interval"};
    for (const Certainty certainty : certainties)
        canvas.add_key(are_bars ? swatch(colour, certainty) : marker(certainty, colour),
                       texts[static_cast<size_t>(certainty)]);
}

std::string tooltip_of(const std::string& place, const Datum& figure, const Style& style) {
    constexpr size_t longest = 120;
    const int digits = style.digits_or(brief_digits);
    const std::string start = shortened(printable(place), longest) + ": ";
    if (const auto* number = std::get_if<exact::Rational>(&figure)) {
        const std::optional<std::string> fraction = fraction_text(figure, longest, style);
        if (!fraction) return start + decimal_text(figure, std::max(digits, 12)) + ", rounded from the exact value";
        return start + *fraction + (number->is_integer() ? "" : " " + decimal_text(figure, digits));
    }
    if (const auto* function = std::get_if<answer::Function>(&figure))
        return start + shortened(printable(function->text), 4 * longest) + ", which here is " +
               brief_text(function->value);
    if (std::holds_alternative<answer::Enclosure>(figure)) return start + datum_text(figure) + ", a certain enclosure";
    if (std::holds_alternative<answer::Estimate>(figure)) return start + decimal_text(figure, digits) + ", an estimate";
    return start + shortened(datum_text(figure), 4 * longest);
}

std::string readout_of(const std::string& place, const Datum& figure) {
    constexpr size_t width = 40;
    std::string text = brief_text(figure);
    if (const auto fraction = fraction_text(figure, 13, {}); fraction && fraction->find('/') != std::string::npos)
        text = *fraction + " " + decimal_text(figure, brief_digits);
    return shortened(printable(place), width - std::min<size_t>(width_of(text) + 2, width - 8)) + ": " + text;
}

std::string brief_text(const Datum& figure) {
    constexpr size_t widest_fraction = 7;
    if (const auto* function = std::get_if<answer::Function>(&figure)) return brief_text(function->value);
    if (const auto fraction = fraction_text(figure, widest_fraction, {})) return *fraction;
    const std::string text = bare_decimal(figure, brief_digits);
    return spread_of(figure) ? text : shortened(text, 24);
}

}  // namespace montmort::render
