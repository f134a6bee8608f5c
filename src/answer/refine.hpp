#pragma once

#include <functional>

#include "answer/study.hpp"

namespace montmort::answer {

constexpr int default_digits = 12;
constexpr const char* costly_fraction =
    "the fraction is costly, so this is a certain enclosure; --exact finds the fraction";

inline int digits_of(const Request& request) { return request.digits > 0 ? request.digits : default_digits; }

// How good figures must be.
struct Goal {
    bool exact = false;
    int digits = 0;              // 0 for exact figures where they are cheap, and else the default digits
    uint64_t work = UINT64_MAX;  // of exploring, after which any figures will do

    static Goal of(const Request& request) { return {request.exact, request.digits}; }
};

// What follows from findings, be they rounded or partial.
using Evaluate = std::function<std::vector<Datum>(const Findings&)>;

struct Refined {
    Findings findings;
    std::vector<Datum> figures;
    bool is_wide = false;        // they fall short of the goal
    bool is_vacuous = false;     // no play that counts was seen to its end
    std::optional<Error> limit;  // that stopped the exploration
};

// How many more bits it takes before the width is 2^-spare of the last digit. Rounded outwards, the ends then differ by
// one in that digit, or now and then by two.
double missing_bits(const Datum& figure, int digits, int spare);

// The precision of so many digits, with `spare` bits for rounding.
int64_t bits_for(int digits, int spare = 8);

// A figure that follows from enclosures of so many bits. `enclose` makes closer ones until the figure has its digits.
Datum sharpened(const std::function<Datum()>& figure, int digits, int64_t bits,
                const std::function<void(int64_t)>& enclose);

void warn_of_width(Inquiry& inquiry, const Error& limit);
void note_costly_fraction(Inquiry& inquiry);
void note_unexplored_plays(Inquiry& inquiry);
// Of an enclosure that lacks an end. `variable` is what to cap, if that is known.
void note_open_end(Inquiry& inquiry, const Enclosure& enclosure, const std::string& variable);

// Explores and solves until the figures meet the goal, or nothing more can be done. It throws at a limit only where the
// goal is exactness, or there are no findings.
Refined refine(Study& study, const Goal& goal, const Evaluate& evaluate);

// As `refine`, for figures that the user asked for: it says where they fall short, and throws if they say nothing.
Refined refine_for_user(Inquiry& inquiry, Study& study, const Evaluate& evaluate);

}  // namespace montmort::answer
