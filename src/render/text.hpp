#pragma once

#include <span>
#include <string>

#include "answer/answer.hpp"
#include "base/source.hpp"
#include "render/style.hpp"

// Answers for people. Nothing in this folder prints: each function returns whole lines.
namespace montmort::render {

// One line for each quantity if any was asked for, else the overview.
std::string answer_text(const answer::Answer& answer, const Style& style);

// "random_player:game with n=10"
std::string subject_text(const std::string& model, const std::string& entry,
                         const std::vector<answer::Setting>& parameters);

// The quiet line under an answer: "random_player:game with n=10 · 12 states".
std::string provenance(const answer::Answer& heading, const std::string& extent, const Style& style);

std::string counted(uint64_t count, std::string_view noun);  // "1 state", "1,200 states"

}  // namespace montmort::render
