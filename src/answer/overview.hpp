#pragma once

#include "answer/inquiry.hpp"

namespace montmort::answer {

// The value and the chance of never ending get the work that they need. The rest is left out where it would cost far
// more than they did.
Overview overview(Inquiry& inquiry);

// What was not asked for must not cost the user the answer: a limit, or a failure of our own question, is passed over.
template <class Work>
void unless_stopped(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.fault != Fault::limit && !error.is_in_question()) throw;
    }
}

// "tosses" for "result['tosses']", as a quantity would name it.
std::string field_name(const std::string& path);

}  // namespace montmort::answer
