#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text for a terminal. Whatever comes from a model or a user passes through `printable`.
namespace montmort::render {

constexpr size_t page_width = 80;

struct Style {
    bool color = false;
    bool exact = false;  // print fractions however long they are
    int digits = 0;      // of decimals; 0 if not asked for

    int digits_or(int usual) const { return digits > 0 ? digits : usual; }
};

enum class Ink { plain, strong, quiet, bar, error, warning, help };

std::string painted(std::string_view text, Ink ink, const Style& style);

// A remark in quiet ink, as whole lines.
std::string aside(std::string_view text, const Style& style);

// With control characters, invisible formatting and stray bytes written as Python escapes.
std::string printable(std::string_view text);

// In terminal columns. These take printable text.
size_t width_of(std::string_view text);
std::string shortened(std::string_view text, size_t width);

// Broken at spaces to fit the page, given that it starts at column `indent`, as its later lines do.
std::string wrapped(std::string_view text, size_t indent);

std::vector<std::string_view> characters_of(std::string_view text);

struct Cell {
    std::string text;
    Ink ink = Ink::plain;
};

// Lines of cells, two spaces apart. `alignment` has 'l' or 'r' for each column. Empty columns take no room.
std::string in_columns(const std::vector<std::vector<Cell>>& rows, std::string_view alignment, const Style& style);

}  // namespace montmort::render
