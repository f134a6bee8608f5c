#pragma once

#include <functional>
#include <memory>

#include "base/monitor.hpp"

namespace montmort {

// As many threads as the limits and the machine allow.
class Crew {
public:
    explicit Crew(const Limits& limits);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    unsigned size() const { return size_; }
    // Calls `job` once for each of so many seats. Seat 0 is the calling thread, and it also takes whichever seats are
    // left when it is done, so no job may wait for a later one. When all have ended, the first seat's exception is
    // thrown, if there was any.
    void run(unsigned seats, const std::function<void(unsigned seat)>& job);
    // Calls `job` for each piece of the numbers below `count`. After an exception, no further piece is begun.
    void share(size_t count, size_t piece, const std::function<void(size_t first, size_t last)>& job);
    // Calls `job` so that oneTBB's algorithms within it use these threads.
    void host(const std::function<void()>& job);

private:
    struct Pool;

    unsigned size_;
    std::unique_ptr<Pool> pool_;
};

}  // namespace montmort
