#include "render/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/datum.hpp"
#include "render/text.hpp"

namespace montmort::render {
namespace {

using answer::Datum;
using answer::Row;
using answer::Table;
using exact::Rational;
using Lines = std::vector<std::vector<Cell>>;

Cell failed() { return {"failed", Ink::error}; }

bool is_integer(const Datum& datum) {
    const auto* number = std::get_if<Rational>(&datum);
    return number != nullptr && number->is_integer();
}

class TablePage {
public:
    TablePage(const Table& table, const Style& style) : table_(table), style_(style) {}

    std::string text(uint64_t at) {
        std::string page;
        if (table_.axes.size() == 1)
            page = rows() + "\n";
        else
            for (size_t quantity = 0; quantity < table_.quantities.size(); ++quantity) page += grid(quantity) + "\n";
        if (hides_fractions_) page += aside(rounding_remark, style_);
        if (table_.entry.empty()) return page;
        return page + provenance({table_.model, table_.entry, table_.parameters}, extent_of(table_, at), style_);
    }

private:
    // A quantity has two columns: what is exact, and decimals where they add something.
    void add_cells(std::vector<Cell>& line, const Datum& datum, size_t width, int shown) {
        if (std::holds_alternative<answer::Enclosure>(datum)) {
            line.insert(line.end(), {{}, {decimal_text(datum, shown)}});
        } else if (!std::holds_alternative<Rational>(datum)) {
            line.insert(line.end(), {{datum_text(datum)}, {}});
        } else {
            const bool whole = is_integer(datum);
            const auto fraction = fraction_text(datum, whole ? width + shown : width, style_);
            hides_fractions_ = hides_fractions_ || !fraction;
            line.insert(line.end(), {{fraction.value_or("")}, {fraction && whole ? "" : decimal_text(datum, shown)}});
        }
    }

    std::string rows() {
        const size_t count = table_.quantities.size();
        const int shown = style_.digits_or(count == 1 ? 12 : brief_digits);
        const size_t share = (page_width - 6) / count;
        const size_t width = std::max<size_t>(share - std::min<size_t>(share, shown + 10), 9);
        Lines lines{{{printable(table_.axes[0].name), Ink::quiet}}};
        for (const Row& row : table_.rows) {
            lines.push_back({{row.at[0]}});
            if (row.error) lines.back().push_back(failed());
            for (const Datum& value : row.values) add_cells(lines.back(), value, width, shown);
        }
        std::string alignment = "r";
        for (size_t quantity = 0; quantity < count; ++quantity) {
            const size_t column = 1 + 2 * quantity;
            const bool any_exact = std::any_of(lines.begin() + 1, lines.end(), [&](const std::vector<Cell>& line) {
                return column < line.size() && !line[column].text.empty();
            });
            lines[0].resize(column + 2);
            lines[0][any_exact ? column : column + 1] = {printable(table_.quantities[quantity]), Ink::quiet};
            alignment += "rl";
        }
        return in_columns(lines, alignment, style_);
    }

    // A grid is all fractions if they fit the page, else all decimals.
    std::string grid(size_t quantity) {
        const answer::Axis& down = table_.axes[0];
        const answer::Axis& across = table_.axes[1];
        const size_t columns = across.values.size();
        const size_t width = std::max<size_t>((page_width - 6) / columns, 12) - 2;
        const bool fractions = style_.digits == 0 && std::ranges::all_of(table_.rows, [&](const Row& row) {
                                   return row.error || !std::holds_alternative<Rational>(row.values[quantity]) ||
                                          fraction_text(row.values[quantity], width, style_);
                               });
        hides_fractions_ = hides_fractions_ || (!fractions && style_.digits == 0);

        Lines lines{{{printable(down.name + " \\ " + across.name), Ink::quiet}}};
        for (const std::string& value : across.values) lines[0].push_back({value, Ink::quiet});
        for (size_t i = 0; i < table_.rows.size(); ++i) {
            const Row& row = table_.rows[i];
            if (i % columns == 0) lines.push_back({{row.at[0], Ink::quiet}});
            lines.back().push_back(row.error ? failed() : Cell{grid_cell(row.values[quantity], fractions)});
        }
        return painted(printable(table_.quantities[quantity]), Ink::strong, style_) + "\n" +
               in_columns(lines, std::string(columns + 1, 'r'), style_);
    }

    std::string grid_cell(const Datum& datum, bool fractions) const {
        if (fractions && std::holds_alternative<Rational>(datum)) return datum_text(datum);
        return bare_decimal(datum, style_.digits_or(brief_digits));
    }

    const Table& table_;
    const Style& style_;
    bool hides_fractions_ = false;
};

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe marks it as text.
std::string inert(std::string text) {
    const size_t first = text.find_first_not_of(' ');
    // Some take the wide forms of these signs too.
    constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    const std::string_view start = std::string_view(text).substr(std::min(first, text.size()));
    if (std::ranges::none_of(signs, [&](std::string_view sign) { return start.starts_with(sign); })) return text;
    return text == "-inf" || Rational::parse(text) ? text : "'" + text;
}

}  // namespace

std::string extent_of(const Table& table, uint64_t at) {
    uint64_t states = 0;
    for (const Row& row : table.rows) states = std::max(states, row.states);
    const auto is_estimated = [](const Row& row) {
        return !row.error && std::holds_alternative<answer::Estimate>(row.values[0]);
    };
    const std::string when = at > 0 ? "yield " + with_commas(at) + " · " : "";
    if (std::ranges::any_of(table.rows, is_estimated)) return when + "99% intervals";
    return states == 0 && at == 0 ? "" : when + "up to " + counted(states, "state");
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::string line;
    for (size_t i = 0; i < cells.size(); ++i) {
        const std::string cell = inert(printable(cells[i]));
        const char* quote = cell.find_first_of(",;\"") == std::string::npos ? "" : "\"";
        line += std::string(i > 0 ? "," : "") + quote;
        for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
        line += quote;
    }
    return line + "\n";
}

std::string table_text(const Table& table, const Style& style, uint64_t at) { return TablePage(table, style).text(at); }

std::string table_csv(const Table& table) {
    std::vector<std::string> header;
    for (const answer::Axis& axis : table.axes) header.push_back(printable(axis.name));
    for (const std::string& quantity : table.quantities) header.push_back(printable(quantity));
    std::string text = csv_line(header);
    for (const Row& row : table.rows) {
        std::vector<std::string> cells = row.at;
        for (const Datum& value : row.values) cells.push_back(datum_text(value));
        cells.resize(header.size());
        text += csv_line(cells);
    }
    return text;
}

std::string table_bfile(const Table& table) {
    std::string text;
    for (const Row& row : table.rows) {
        if (row.error) {
            text += fmt::format("# {} failed\n", row.at[0]);
            continue;
        }
        const std::string term = datum_text(row.values[0]);
        if (!is_integer(row.values[0]) && !exact::Integer::parse(term))
            throw Error(Fault::usage,
                        fmt::format("a b-file holds integers, but `{}` is {} at {}", table.quantities[0],
                                    shortened(term, 40), table.name_of(row)),
                        "use --csv, or ask for an integer, such as --of 'count(True)'");
        text += fmt::format("{} {}\n", row.at[0], term);
    }
    return text;
}

}  // namespace montmort::render
