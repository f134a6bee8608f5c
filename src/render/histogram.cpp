#include "render/histogram.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/datum.hpp"

namespace montmort::render {
namespace {

constexpr size_t longest_label = 44;
constexpr size_t longest_bar = 36;
constexpr size_t shortest_bar = 10;

std::string bar(double share, size_t width) {
    constexpr std::array parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const auto eighths = static_cast<size_t>(std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(8 * width)));
    std::string text;
    for (size_t i = 0; i < eighths / 8; ++i) text += "█";
    return text + parts[eighths % 8];
}

size_t widest(const std::vector<std::string>& texts) {
    size_t width = 0;
    for (const std::string& text : texts) width = std::max(width, width_of(text));
    return width;
}

size_t room_after(size_t used) { return page_width - std::min(used, page_width); }

}  // namespace

Histogram histogram(const Bins& bins, std::string_view heading, const Style& style, const std::string& probability) {
    const std::string title = shortened(printable(heading), longest_label);
    std::vector<std::string> labels;
    std::vector<std::string> decimals;
    double tallest = 0;
    for (const Bin& bin : bins.rows) {
        labels.push_back(bin.label.empty() ? "''" : shortened(printable(bin.label), longest_label));
        decimals.push_back(decimal_text(bin.probability, style.digits_or(brief_digits)));
        tallest = std::max(tallest, rough_value(bin.probability));
    }
    size_t used = std::max(widest(labels), width_of(title)) + 2 + std::max(widest(decimals), probability.size()) + 2;

    // Fractions stand before their decimals if all fit there. If not, and they were asked for, they end the lines.
    const size_t room = room_after(used + shortest_bar + 2);
    std::vector<std::string> fractions;
    bool all_there = true;
    for (const Bin& bin : bins.rows) {
        const auto fraction = fraction_text(bin.probability, room, style);
        all_there = all_there && (fraction || !std::holds_alternative<exact::Rational>(bin.probability));
        fractions.push_back(fraction.value_or(""));
    }
    const bool before = all_there && widest(fractions) <= room && widest(fractions) > 0;
    if (before) used += widest(fractions) + 2;
    const bool after = !before && style.exact;
    const size_t bar_width = after ? shortest_bar : std::clamp(room_after(used), shortest_bar / 2, longest_bar);

    std::vector<std::vector<Cell>> rows{{{title, Ink::quiet}, {}, {probability, Ink::quiet}}};
    for (size_t i = 0; i < bins.rows.size(); ++i) {
        const double share = tallest > 0 ? rough_value(bins.rows[i].probability) / tallest : 0;
        rows.push_back({{labels[i]},
                        {before ? fractions[i] : ""},
                        {decimals[i]},
                        {bar(share, bar_width), Ink::bar},
                        {after ? fractions[i] : ""}});
    }
    return {in_columns(rows, bins.numeric ? "rrlll" : "lrlll", style), !all_there};
}

}  // namespace montmort::render
