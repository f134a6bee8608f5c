#include "render/style.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace montmort::render {
namespace {

struct Character {
    int32_t code;  // negative for a stray byte
    size_t size;
};

Character first_of(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    return size > 0 ? Character{code, static_cast<size_t>(size)} : Character{-1, 1};
}

bool is_hidden(int32_t code) {
    if (code == 0x200C || code == 0x200D) return false;  // joiners, which scripts and emoji need
    if (code == 0xFFFE || code == 0xFFFF) return true;   // XML has no way to hold these
    const auto category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

std::string escaped(int32_t code) {
    if (code == '\n') return "\\n";
    if (code == '\r') return "\\r";
    if (code == '\t') return "\\t";
    if (code < 0x100) return fmt::format("\\x{:02x}", code);
    return code < 0x10000 ? fmt::format("\\u{:04x}", code) : fmt::format("\\U{:08x}", code);
}

}  // namespace

std::string painted(std::string_view text, Ink ink, const Style& style) {
    constexpr std::array codes{"", "1", "2", "36", "1;31", "1;33", "1;36"};
    if (!style.color || ink == Ink::plain || text.empty()) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<size_t>(ink)], text);
}

std::string aside(std::string_view text, const Style& style) {
    return painted(wrapped(text, 0), Ink::quiet, style) + "\n";
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [code, size] = first_of(text);
        if (code < 0)
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        else if (is_hidden(code))
            result += escaped(code);
        else
            result += text.substr(0, size);
        text.remove_prefix(size);
    }
    return result;
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    for (; !text.empty(); text.remove_prefix(characters.back().size()))
        characters.push_back(text.substr(0, first_of(text).size));
    return characters;
}

size_t width_of(std::string_view text) {
    size_t width = 0;
    while (!text.empty()) {
        const auto [code, size] = first_of(text);
        width += code < 0x80 ? 1 : utf8proc_charwidth(code);
        text.remove_prefix(size);
    }
    return width;
}

std::string shortened(std::string_view text, size_t width) {
    if (width_of(text) <= width) return std::string(text);
    size_t end = 0;
    for (size_t used = 0;;) {
        const size_t size = first_of(text.substr(end)).size;
        used += width_of(text.substr(end, size));
        if (used >= width) break;
        end += size;
    }
    return std::string(text.substr(0, end)) + "…";
}

std::string wrapped(std::string_view text, size_t indent) {
    std::string result;
    size_t column = indent;
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find(' ', begin), text.size());
        const std::string_view word = text.substr(begin, end - begin);
        if (begin > 0) {
            const bool fits = column + 1 + width_of(word) <= page_width;
            result += fits ? " " : "\n" + std::string(indent, ' ');
            column = fits ? column + 1 : indent;
        }
        result += word;
        column += width_of(word);
        begin = end + 1;
    }
    return result;
}

std::string in_columns(const std::vector<std::vector<Cell>>& rows, std::string_view alignment, const Style& style) {
    // A cell wider than the page overflows, and does not push the other rows off it.
    std::vector<size_t> widths(alignment.size());
    for (const auto& row : rows)
        for (size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], std::min(width_of(row[i].text), page_width));
    std::string text;
    for (const auto& row : rows) {
        size_t owed = 0;
        for (size_t i = 0; i < row.size(); ++i) {
            if (widths[i] == 0) continue;
            const size_t padding = widths[i] - std::min(widths[i], width_of(row[i].text));
            if (alignment[i] == 'r') owed += padding;
            if (!row[i].text.empty()) {
                text += std::string(owed, ' ') + painted(row[i].text, row[i].ink, style);
                owed = 0;
            }
            owed += 2 + (alignment[i] == 'r' ? 0 : padding);
        }
        text += '\n';
    }
    return text;
}

}  // namespace montmort::render
