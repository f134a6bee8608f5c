#include "render/facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/wording.hpp"
#include "render/datum.hpp"

namespace montmort::render {
namespace {

using answer::Datum;
using answer::Fact;
using Rows = std::vector<std::vector<Cell>>;

constexpr size_t most_items = 8;

std::string more(size_t count) { return fmt::format("and {} more", with_commas(count - most_items)); }

std::string table_text(const FactGroup& group, const Style& style, bool& hides_fractions) {
    Rows rows{{{group.headings->key, Ink::quiet}}};
    for (const Datum& name : *items_of(*group.headings)) rows.push_back({{shortened(datum_text(name), 24)}});
    for (const Fact& column : group.facts) {
        const auto* items = items_of(column);
        rows[0].push_back({column.label, Ink::quiet});
        for (size_t i = 0; i < items->size(); ++i) {
            const Datum& item = (*items)[i];
            const auto* number = std::get_if<exact::Rational>(&item);
            const std::optional<std::string> fraction = fraction_text(item, 13, style);
            hides_fractions |= number != nullptr && !number->is_integer() && !fraction;
            const std::string decimal = decimal_text(item, style.digits_or(brief_digits));
            rows[i + 1].push_back({number == nullptr || number->is_integer() ? datum_text(item)
                                   : fraction                                ? *fraction + " " + decimal
                                                                             : decimal});
        }
    }
    // A long mix is mostly zeros.
    if (rows[0].size() == 2 && rows.size() > most_items + 1 &&
        std::erase_if(rows, [](const auto& row) { return row[1].text == "0"; }) > 0)
        rows.push_back({{"the others", Ink::quiet}, {"0"}});
    return in_columns(rows, std::string(rows[0].size(), 'l'), style) + "\n";
}

// Tuples that would run off the page get a line each.
void add_lines(Rows& rows, const Fact& fact, Ink ink) {
    constexpr size_t room = page_width - 24;
    const std::string line = fact_text(fact.value);
    const auto* items = items_of(fact);
    if (items == nullptr || width_of(line) <= room || !std::holds_alternative<std::vector<Datum>>(items->front()))
        return rows.push_back({{fact.label}, {line, ink}});
    for (size_t i = 0; i < std::min(items->size(), most_items); ++i)
        rows.push_back({{i == 0 ? fact.label : ""}, {printable(datum_text((*items)[i])), ink}});
    if (items->size() > most_items) rows.push_back({{}, {more(items->size()), ink}});
}

}  // namespace

const std::vector<Datum>* items_of(const Fact& fact) { return std::get_if<std::vector<Datum>>(&fact.value); }

std::vector<FactGroup> groups_of(std::span<const Fact> facts) {
    std::vector<FactGroup> groups;
    while (!facts.empty()) {
        const Fact* headings = facts[0].label.empty() ? facts.data() : nullptr;
        if (headings != nullptr) facts = facts.subspan(1);
        const auto belongs = [&](const Fact& fact) {
            if (headings == nullptr) return !fact.label.empty();
            const auto* names = items_of(*headings);
            return names != nullptr && items_of(fact) != nullptr && items_of(fact)->size() == names->size();
        };
        const size_t count = std::ranges::find_if_not(facts, belongs) - facts.begin();
        if (count > 0) groups.push_back({headings, facts.first(count)});
        facts = facts.subspan(count);
    }
    return groups;
}

std::string fact_text(const Datum& datum) {
    const auto* items = std::get_if<std::vector<Datum>>(&datum);
    if (items == nullptr) return printable(datum_text(datum));
    std::string text = items->empty() ? "none" : "";
    for (size_t i = 0; i < std::min(items->size(), most_items); ++i)
        text += (i == 0 ? "" : ", ") + printable(datum_text((*items)[i]));
    return items->size() > most_items ? text + " " + more(items->size()) : text;
}

std::string facts_text(std::span<const Fact> facts, const Style& style) {
    std::string page;
    bool hides_fractions = false;
    for (const FactGroup& group : groups_of(facts)) {
        if (group.headings != nullptr) {
            page += table_text(group, style, hides_fractions);
            continue;
        }
        Rows rows;
        for (const Fact& fact : group.facts)
            add_lines(rows, fact, page.empty() && rows.empty() ? Ink::strong : Ink::plain);
        page += in_columns(rows, "ll", style) + "\n";
    }
    if (hides_fractions) page += aside(rounding_remark, style);
    return page;
}

}  // namespace montmort::render
