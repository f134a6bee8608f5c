#include "base/crew.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <vector>

namespace montmort {

struct Crew::Pool {
    explicit Pool(unsigned size) : arena(static_cast<int>(size)) {}

    // A model's expressions, and values that nest deeply, are handled by recursion.
    tbb::global_control stack{tbb::global_control::thread_stack_size, size_t{64} << 20};
    tbb::task_arena arena;
};

Crew::Crew(const Limits& limits) : size_(limits.threads) {
    if (size_ == 1) return;
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    if (size_ == 0 || size_ > cores) size_ = cores;
}

Crew::~Crew() = default;

void Crew::host(const std::function<void()>& job) {
    if (!pool_) pool_ = std::make_unique<Pool>(size_);
    pool_->arena.execute(job);
}

void Crew::run(unsigned seats, const std::function<void(unsigned)>& job) {
    if (size_ == 1 || seats == 1) {
        for (unsigned seat = 0; seat < seats; ++seat) job(seat);
        return;
    }
    std::vector<std::exception_ptr> failures(seats);
    const auto sit = [&](unsigned seat) {
        try {
            job(seat);
        } catch (...) {
            failures[seat] = std::current_exception();
        }
    };
    host([&] {
        tbb::task_group group;
        for (unsigned seat = 1; seat < seats; ++seat) group.run([&sit, seat] { sit(seat); });
        sit(0);
        group.wait();
    });
    for (const std::exception_ptr& failure : failures)
        if (failure) std::rethrow_exception(failure);
}

void Crew::share(size_t count, size_t piece, const std::function<void(size_t, size_t)>& job) {
    std::atomic<size_t> taken = 0;
    run(std::clamp<size_t>((count + piece - 1) / piece, 1, size_), [&](unsigned) {
        try {
            for (size_t first = 0; (first = taken.fetch_add(piece)) < count;)
                job(first, std::min(first + piece, count));
        } catch (...) {
            taken = count;
            throw;
        }
    });
}

}  // namespace montmort
