#pragma once

#include "machine/library/native.hpp"

namespace montmort::machine {

// Notes what a branch gave. A certain draw that follows it is no news.
inline Value drew(Runtime& runtime, Value value) {
    if (runtime.chance.drawn.is_unbound()) runtime.chance.drawn = value;
    return value;
}

void add_random_natives(Natives& natives);
void add_shuffle_natives(Natives& natives);
void add_bag_natives(Natives& natives);
void add_question_natives(Natives& natives);
void add_parameter_natives(Natives& natives);
void add_pass_natives(Natives& natives);
void add_total_natives(Natives& natives);
void add_stream_natives(Natives& natives);
void add_impartial_natives(Natives& natives);
void add_fixed_point_natives(Natives& natives);
void add_memo_natives(Natives& natives);
void add_package_natives(Natives& natives);

}  // namespace montmort::machine
