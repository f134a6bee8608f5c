#pragma once

#include <optional>
#include <string>
#include <utility>

#include "answer/answer.hpp"
#include "render/style.hpp"

namespace montmort::render {

// Decimals have this many significant digits unless more are asked for.
constexpr int brief_digits = 6;

// In full and on one line, as `--of` prints it.
std::string datum_text(const answer::Datum& datum);

// Rounded outwards.
std::pair<std::string, std::string> ends_of(const answer::Enclosure& enclosure);

// A decimal that says what it is: "= 0.25", "≈ 0.367879", "≤ 1.3e-15", "[0.31, 0.38]" or "0.3679 ± 0.0040".
// After "≈" stands the true value, correctly rounded.
std::string decimal_text(const answer::Datum& datum, int digits);

// The same without "= ".
std::string bare_decimal(const answer::Datum& datum, int digits);

// The aside for a page that leaves fractions out.
constexpr std::string_view rounding_remark = "Long fractions are shown rounded; --exact prints them.";

// The fraction, if the datum is exact and the style or `width` allows it.
std::optional<std::string> fraction_text(const answer::Datum& datum, size_t width, const Style& style);

// The square root of a variance.
answer::Datum square_root(const answer::Datum& datum, int digits);

bool is_zero(const answer::Datum& datum);

// For sorting and for the lengths of bars, never for printing.
double rough_value(const answer::Datum& datum);

}  // namespace montmort::render
