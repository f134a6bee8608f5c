#include "render/html/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/datum.hpp"
#include "render/html/mathml.hpp"
#include "render/latex.hpp"

namespace montmort::render {
namespace {

using answer::Datum;

// Cut between items.
Markup list_of(const std::vector<Datum>& items) {
    constexpr size_t longest = 1500;
    size_t length = 0;
    size_t count = 0;
    while (count < items.size() && length < longest) length += datum_text(items[count++]).size() + 2;
    std::string text = datum_text(std::vector(items.begin(), items.begin() + static_cast<ptrdiff_t>(count)));
    if (count == items.size()) return span("list", text);
    text.pop_back();
    return span("list", text) + span("quiet", fmt::format(" and {} more)", with_commas(items.size() - count)));
}

}  // namespace

Markup span(std::string_view kind, const Markup& content) { return element("span", {{"class", kind}}, content); }

Markup paragraph(std::string_view kind, const Markup& content) {
    return element("p", {{"class", kind}}, content) + Markup::raw("\n");
}

Markup folded(const Markup& summary, const Markup& content, bool is_open) {
    return element("details", {{"open", is_open ? "open" : ""}}, element("summary", {}, summary) + content);
}

Markup table_of(const Markup& header, const Markup& rows, std::string_view kind) {
    const Markup head = header.empty() ? Markup() : element("thead", {}, element("tr", {}, header));
    return element("div", {{"class", "scroll"}},
                   element("table", {{"class", kind}}, head + element("tbody", {}, rows))) +
           Markup::raw("\n");
}

Markup table_of(const std::vector<std::vector<Cell>>& rows, bool has_header) {
    const auto is_used = [&](size_t column) {
        return std::ranges::any_of(
            rows, [&](const std::vector<Cell>& row) { return column < row.size() && !row[column].text.empty(); });
    };
    Markup header;
    Markup body;
    for (const std::vector<Cell>& row : rows) {
        const bool is_header = has_header && &row == rows.data();
        Markup cells;
        for (size_t i = 0; i < row.size(); ++i)
            if (is_used(i))
                cells +=
                    element(is_header ? "th" : "td", {{"class", row[i].ink == Ink::quiet ? "quiet" : ""}}, row[i].text);
        if (is_header)
            header = cells;
        else
            body += element("tr", {}, cells);
    }
    return table_of(header, body, "words");
}

Markup more_rows(size_t count, std::string_view advice) {
    if (count == 0) return {};
    return paragraph("quiet", prose_of(fmt::format("And {} more: {}.", with_commas(count), advice)));
}

Markup figure_of(const Datum& figure, size_t width, const Style& style) {
    constexpr size_t longest_tooltip = 300;
    if (std::holds_alternative<exact::Rational>(figure)) {
        if (const auto fraction = fraction_text(figure, width, style)) return span("exact", *fraction);
        const std::string whole =
            fraction_text(figure, longest_tooltip, style).value_or("rounded from the exact value");
        return element("span", {{"class", "rounded"}, {"title", whole}},
                       decimal_text(figure, style.digits_or(width < 20 ? brief_digits : 12)));
    }
    if (std::holds_alternative<answer::Infinity>(figure)) return span("exact", datum_text(figure));
    if (std::holds_alternative<answer::Enclosure>(figure)) return span("enclosed", datum_text(figure));
    if (std::holds_alternative<answer::Estimate>(figure)) return span("estimated", decimal_text(figure, brief_digits));
    if (const auto* function = std::get_if<answer::Function>(&figure))
        return element("span", {{"class", "formula"}, {"title", function->text}}, mathml_of(latex_number(figure, 0)));
    if (const auto* items = std::get_if<std::vector<Datum>>(&figure)) return list_of(*items);
    return span("word", datum_text(figure));
}

Markup decimal_of(const Datum& figure, size_t width, const Style& style) {
    const std::optional<std::string> fraction = fraction_text(figure, width, style);
    if (!fraction || fraction->find('/') == std::string::npos) return {};
    return span("decimal", decimal_text(figure, style.digits_or(brief_digits)));
}

Markup figure_cells(const Datum& figure, const Style& style) {
    constexpr size_t width = 27;
    return element("td", {{"class", "figure"}}, figure_of(figure, width, style)) +
           element("td", {{"class", "beside"}}, decimal_of(figure, width, style));
}

Markup legend_of(const std::vector<Key>& keys) {
    Markup legend;
    for (const auto& [sample, text] : keys)
        legend += span(
            "key", element("svg", {{"width", 24}, {"height", 14}, {"viewBox", "-12 -7 24 14"}, {"aria-hidden", "true"}},
                           sample) +
                       text);
    return legend;
}

Markup figures_of(const std::vector<Plot>& plots) {
    Markup figures;
    for (const Plot& plot : plots) {
        Markup caption = legend_of(plot.keys);
        for (const std::string& remark : plot.remarks) caption += span("quiet", remark);
        const Markup svg =
            element("svg", {{"width", "100%"}, {"height", plot.height}, {"role", "img"}, {"aria-label", plot.title}},
                    plot.drawing);
        const std::string margins = fmt::format("padding:{}px {}px {}px {}px", coordinate(plot.top),
                                                coordinate(plot.right), coordinate(plot.bottom), coordinate(plot.left));
        figures +=
            element("figure", {},
                    element("div", {{"class", "plot"}, {"style", margins}}, svg) + element("figcaption", {}, caption)) +
            Markup::raw("\n");
    }
    return figures;
}

Markup remarks_of(const std::vector<std::string>& warnings, const std::vector<std::string>& notes) {
    constexpr size_t most = 8;
    Markup remarks;
    const auto add = [&](const std::vector<std::string>& lines, const char* kind, const char* label) {
        for (size_t i = 0; i < std::min(lines.size(), most); ++i)
            remarks += paragraph(kind, element("b", {}, label) + " " + prose_of(lines[i]));
        if (lines.size() > most)
            remarks += paragraph(kind, fmt::format("And {} more.", with_commas(lines.size() - most)));
    };
    add(warnings, "warning", "Warning:");
    add(notes, "note", "Note:");
    return remarks;
}

Markup prose_of(std::string_view text) {
    Markup prose;
    for (;;) {
        const size_t open = text.find('`');
        const size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
        if (close == std::string_view::npos) return prose + text;
        prose += text.substr(0, open) + element("code", {}, text.substr(open + 1, close - open - 1));
        text.remove_prefix(close + 1);
    }
}

}  // namespace montmort::render
