#include "answer/facade/job.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <new>
#include <stdexcept>

#include "base/memory.hpp"
#include "base/wording.hpp"
#include "exact/thread_caches.hpp"

namespace montmort::answer {
namespace {

constexpr size_t stack_size = size_t{64} << 20;  // the parser and the compiler recurse as deep as a model nests
constexpr double interrupt_grace = 0.4;          // seconds
constexpr double timeout_grace = 0.7;            // longer, for the work to name the variable that grew
constexpr double memory_grace = 1.04;            // a factor

// std::thread cannot be given a stack size.
void start_deep_thread(std::function<void()> body) {
    const auto run = [](void* argument) -> void* {
        (*std::unique_ptr<std::function<void()>>(static_cast<std::function<void()>*>(argument)))();
        exact::free_thread_caches();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    auto owner = std::make_unique<std::function<void()>>(std::move(body));
    pthread_t thread{};
    const int failure = pthread_create(&thread, &attributes, run, owner.get());
    pthread_attr_destroy(&attributes);
    if (failure != 0) throw Error(Fault::limit, "cannot start a thread", "raise `ulimit -v` or `ulimit -u`");
    [[maybe_unused]] const auto* passed_on = owner.release();
}

Error refused_memory() {
    return {Fault::limit, "ran out of memory", "set --max-memory lower, to learn which variable grew"};
}

// The work looks at its memory only between steps, and one step can take gigabytes.
double time_until_full(uint64_t max_memory) {
    constexpr double shortest = 0.0005;
    if (max_memory == 0) return shortest;
    const auto limit = static_cast<uint64_t>(std::min(memory_grace * static_cast<double>(max_memory), 0x1p63));
    const uint64_t resident = resident_memory();
    if (resident > limit) throw out_of_memory(max_memory);
    return std::max(seconds_to_fill(resident, limit), shortest);
}

}  // namespace

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return refused_memory();
    } catch (const std::length_error&) {
        return refused_memory();
    } catch (const std::exception& error) {
        return {Fault::model, fmt::format("internal error: {}", error.what()),
                "this is a fault in Montmort: please report it, with the model"};
    } catch (...) {
        return {Fault::model, "internal error", "this is a fault in Montmort: please report it, with the model"};
    }
}

// Shared with the thread, which may outlive the Job.
struct Job::State {
    void run(Work work) {
        std::optional<Error> error;
        try {
            Monitor monitor(limits, &cancelled, [&](const Progress& latest) {
                const std::lock_guard lock(mutex);
                progress = latest;
            });
            max_memory = monitor.limits().max_memory;
            std::exchange(work, nullptr)(monitor, [&](size_t index, size_t count) {
                const std::lock_guard lock(mutex);
                row = index + 1;
                rows = count;
            });
        } catch (...) {
            error = current_error();
        }
        const std::lock_guard lock(mutex);
        failure = std::move(error);
        has_ended = true;
        ended.notify_all();
    }

    Limits limits;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    std::atomic<bool> cancelled = false;
    std::atomic<uint64_t> max_memory = 0;  // once the work has begun
    std::mutex mutex;
    std::condition_variable ended;
    bool has_ended = false;
    std::optional<Error> failure;
    Progress progress;
    size_t row = 0;
    size_t rows = 0;
};

Job::Job(const Limits& limits, Work work, std::function<void()> on_end) : state_(std::make_shared<State>()) {
    state_->limits = limits;
    start_deep_thread([state = state_, work = std::move(work), on_end = std::move(on_end)]() mutable {
        state->run(std::move(work));
        if (on_end) on_end();
    });
}

bool Job::wait(std::chrono::milliseconds time) {
    if (!state_->cancelled) last_undisturbed_ = seconds();
    const double until = seconds() + std::chrono::duration<double>(time).count();
    double safe_time = 0;
    do {
        const std::chrono::duration<double> pause(std::min(safe_time, until - seconds()));
        if (std::unique_lock lock(state_->mutex);
            state_->ended.wait_for(lock, pause, [&] { return state_->has_ended; })) {
            if (const std::optional<Error>& failure = state_->failure) throw Error(*failure);
            return true;
        }
        safe_time = time_until_full(state_->max_memory);
    } while (seconds() < until);
    if (state_->cancelled && seconds() > last_undisturbed_ + interrupt_grace)
        throw Error(Fault::interrupted, "interrupted");
    if (const double timeout = state_->limits.timeout; timeout > 0 && seconds() > timeout + timeout_grace)
        throw out_of_time(timeout);
    return false;
}

void Job::cancel() { state_->cancelled = true; }

double Job::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - state_->start).count();
}

std::string Job::status() const {
    const std::lock_guard lock(state_->mutex);
    const Progress& progress = state_->progress;
    const std::string row = with_commas(state_->row);
    std::string line = state_->rows > 0  ? fmt::format("row {} of {}, ", row, with_commas(state_->rows))
                       : state_->row > 0 ? fmt::format("term {}, ", row)
                                         : "";
    line += progress.phase.empty() ? "working" : progress.phase;
    if (progress.done > 0) {
        line += ": " + with_commas(progress.done);
        if (progress.total >= progress.done) line += " of " + with_commas(progress.total);
        line += fmt::format(" {}", progress.unit);
    }
    return fmt::format("{} ({:.1f} s, {})", line, seconds(), in_bytes(resident_memory()));
}

}  // namespace montmort::answer
