#include "render/datum.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "exact/decimal.hpp"

namespace montmort::render {
namespace {

using answer::Datum;
using answer::Enclosure;
using answer::Estimate;
using exact::Rational;
using exact::Rounding;

std::string bracketed(const std::pair<std::string, std::string>& ends) {
    return fmt::format("[{}, {}]", ends.first, ends.second);
}

std::pair<std::string, std::string> significant_ends(const Enclosure& enclosure, int digits) {
    return {enclosure.low ? exact::significant_digits(*enclosure.low, digits, Rounding::down) : "-inf",
            enclosure.high ? exact::significant_digits(*enclosure.high, digits, Rounding::up) : "inf"};
}

// The half-width to two digits, rounded up, and the estimate to the same place.
std::string estimate_text(const Estimate& estimate, std::string_view sign) {
    if (!std::isfinite(estimate.value) || !std::isfinite(estimate.half_width) || estimate.half_width <= 0)
        return fmt::format("{} {} {}", estimate.value, sign, estimate.half_width);
    const Rational value = Rational::from_double(estimate.value);
    const Rational half_width = Rational::from_double(estimate.half_width);
    const auto places = static_cast<int>(1 - exact::decimal_exponent(half_width));
    if (-4 <= places && places <= 10)
        return fmt::format("{} {} {}", exact::decimal_places(value, std::max(places, 0), Rounding::nearest), sign,
                           exact::decimal_places(half_width, std::max(places, 0), Rounding::up));
    const int digits = value.sign() == 0 ? 1 : static_cast<int>(exact::decimal_exponent(value)) + 1 + places;
    return fmt::format("{} {} {}", exact::significant_digits(value, std::max(digits, 1), Rounding::nearest), sign,
                       exact::significant_digits(half_width, 2, Rounding::up));
}

std::string without_trailing_zeros(std::string decimal) {
    const size_t end = std::min(decimal.find('e'), decimal.size());
    if (decimal.find('.') == std::string::npos) return decimal;
    size_t kept = decimal.find_last_not_of('0', end - 1) + 1;
    if (decimal[kept - 1] == '.') --kept;
    return decimal.erase(kept, end - kept);
}

// Enough digits to reach the units of a number of everyday size, so that 1234567.5 is not given an exponent.
int digits_for(const Rational& x, int digits) {
    if (x.sign() == 0) return digits;
    const int64_t whole = exact::decimal_exponent(x) + 1;
    return whole <= 15 ? std::max(digits, static_cast<int>(whole)) : digits;
}

std::string exact_decimal(const Rational& x, int digits) {
    digits = digits_for(x, digits);
    const std::string below = exact::significant_digits(x, digits, Rounding::down);
    if (below == exact::significant_digits(x, digits, Rounding::up)) return "= " + without_trailing_zeros(below);
    return "≈ " + exact::significant_digits(x, digits, Rounding::nearest);
}

std::string enclosed_decimal(const Enclosure& enclosure, int digits) {
    if (!enclosure.low || !enclosure.high) return bracketed(significant_ends(enclosure, digits));
    const Rational& low = *enclosure.low;
    const Rational& high = *enclosure.high;
    if (low == high) return exact_decimal(low, digits);
    if (low.sign() == 0) return "≤ " + exact::significant_digits(high, 2, Rounding::up);
    // Rounding is monotone, so where the ends round alike, so does all between them.
    const int least = std::min(digits, std::max(3, digits - 3));
    for (int shown = digits_for(high, digits); shown >= least; --shown) {
        const std::string text = exact::significant_digits(low, shown, Rounding::nearest);
        if (text == exact::significant_digits(high, shown, Rounding::nearest)) return "≈ " + text;
    }
    return bracketed(significant_ends(enclosure, least));
}

Rational root_bound(const Rational& x, int digits, Rounding rounding) {
    if (x.sign() <= 0) return 0;
    const Rational scale = exact::power(Rational(10), digits + 10 - exact::decimal_exponent(x) / 2);
    const exact::Integer root = exact::floor_root(exact::floor(x * scale * scale), 2);
    return Rational(rounding == Rounding::up ? root + 1 : root) / scale;
}

}  // namespace

std::pair<std::string, std::string> ends_of(const Enclosure& enclosure) {
    const bool bounded = enclosure.low && enclosure.high;
    if (!bounded || enclosure.low->sign() > 0 || enclosure.high->sign() < 0)
        return significant_ends(enclosure, enclosure.digits);
    const auto end = [&](const Rational& x, Rounding rounding) {
        if (exact::abs(x) >= Rational(1) || x.sign() == 0)
            return exact::significant_digits(x, enclosure.digits, rounding);
        return exact::decimal_places(x, enclosure.digits, rounding);
    };
    return {end(*enclosure.low, Rounding::down), end(*enclosure.high, Rounding::up)};
}

std::string datum_text(const Datum& datum) {
    if (const auto* number = std::get_if<Rational>(&datum)) return number->str();
    if (const auto* infinity = std::get_if<answer::Infinity>(&datum)) return infinity->sign < 0 ? "-inf" : "inf";
    if (const auto* enclosure = std::get_if<Enclosure>(&datum)) return bracketed(ends_of(*enclosure));
    if (const auto* estimate = std::get_if<Estimate>(&datum)) return estimate_text(*estimate, "+-");
    if (const auto* function = std::get_if<answer::Function>(&datum)) return function->text;
    if (const auto* word = std::get_if<answer::Word>(&datum)) return printable(word->text);
    if (const auto* items = std::get_if<std::vector<Datum>>(&datum)) {
        std::string text = "(";
        for (size_t i = 0; i < items->size(); ++i) text += (i > 0 ? ", " : "") + datum_text((*items)[i]);
        return text + (items->size() == 1 ? ",)" : ")");
    }
    return "undefined";
}

std::string decimal_text(const Datum& datum, int digits) {
    if (const auto* number = std::get_if<Rational>(&datum)) return exact_decimal(*number, digits);
    if (const auto* enclosure = std::get_if<Enclosure>(&datum)) return enclosed_decimal(*enclosure, digits);
    if (const auto* estimate = std::get_if<Estimate>(&datum)) return estimate_text(*estimate, "±");
    return datum_text(datum);
}

std::string bare_decimal(const Datum& datum, int digits) {
    const std::string text = decimal_text(datum, digits);
    return text.starts_with("= ") && !std::holds_alternative<answer::Word>(datum) ? text.substr(2) : text;
}

std::optional<std::string> fraction_text(const Datum& datum, size_t width, const Style& style) {
    const auto* number = std::get_if<Rational>(&datum);
    if (number == nullptr || (!style.exact && number->bits() > 4 * width + 2)) return std::nullopt;
    std::string text = number->str();
    if (!style.exact && text.size() > width) return std::nullopt;
    return text;
}

Datum square_root(const Datum& datum, int digits) {
    if (const auto* number = std::get_if<Rational>(&datum)) {
        if (number->sign() < 0) return answer::Undefined{};
        if (const auto root = exact::exact_root(*number, 2)) return *root;
        return square_root(Enclosure{*number, *number}, digits);
    }
    if (const auto* enclosure = std::get_if<Enclosure>(&datum)) {
        Enclosure root{.low = root_bound(enclosure->low.value_or(0), digits, Rounding::down), .digits = digits};
        if (enclosure->high) root.high = root_bound(*enclosure->high, digits, Rounding::up);
        return root;
    }
    if (const auto* estimate = std::get_if<Estimate>(&datum)) {
        const auto root = [&](double shift) { return std::sqrt(std::max(0.0, estimate->value + shift)); };
        return Estimate{root(0), std::max(root(estimate->half_width) - root(0), root(0) - root(-estimate->half_width))};
    }
    return datum;
}

bool is_zero(const Datum& datum) {
    if (const auto* number = std::get_if<Rational>(&datum)) return number->sign() == 0;
    if (const auto* estimate = std::get_if<Estimate>(&datum)) return estimate->value == 0;
    const auto* enclosure = std::get_if<Enclosure>(&datum);
    return enclosure != nullptr && enclosure->low == Rational(0) && enclosure->high == Rational(0);
}

double rough_value(const Datum& datum) {
    if (const auto* number = std::get_if<Rational>(&datum)) return number->to_double();
    if (const auto* estimate = std::get_if<Estimate>(&datum)) return estimate->value;
    if (const auto* function = std::get_if<answer::Function>(&datum)) return function->value.to_double();
    const auto* enclosure = std::get_if<Enclosure>(&datum);
    return enclosure != nullptr && enclosure->low ? enclosure->low->to_double() : 0;
}

}  // namespace montmort::render
