#pragma once

#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/source.hpp"

namespace montmort {

// Why there is no answer. The numbers are the exit statuses.
enum class Fault { model = 1, usage = 2, limit = 3, interrupted = 130 };

// A titled list under a message, such as the play that reaches an exception.
struct Detail {
    std::string title;
    std::vector<std::string> lines;
};

struct Error : std::exception {
    Fault fault;
    std::string message;  // the cause: one line, without a full stop
    std::string advice;   // a way round, or "did you mean"; may be empty
    std::optional<Location> where;
    std::vector<Detail> details;

    Error(Fault fault, std::string message, std::string advice = {})
        : fault(fault), message(std::move(message)), advice(std::move(advice)) {}
    Error(Fault fault, Span span, std::string message, std::string advice = {})
        : Error(fault, std::move(message), std::move(advice)) {
        if (span.file != nullptr) where = locate(span);
    }

    bool is_in_question() const { return where && where->file == question_file; }
    const char* what() const noexcept override { return message.c_str(); }
};

}  // namespace montmort
