#include "base/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <fstream>
#include <limits>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/container.hpp"

namespace montmort {

namespace {

struct Footprint {
    uint64_t mapped = 0;
    uint64_t resident = 0;
};

Footprint footprint() {
    Footprint pages;
    std::ifstream("/proc/self/statm") >> pages.mapped >> pages.resident;
    const uint64_t size = sysconf(_SC_PAGESIZE);
    return {pages.mapped * size, pages.resident * size};
}

// Memory is measured by the process, so these are too. There is no lock, since the host may fork at any time.
std::atomic<unsigned> guests = 0;
std::atomic<uint64_t> host_mapped = 0;
std::atomic<uint64_t> host_resident = 0;

uint64_t excess(uint64_t bytes, uint64_t base) { return bytes - std::min(bytes, base); }

uint64_t beyond_host(uint64_t bytes, const std::atomic<uint64_t>& host) {
    return guests > 0 ? excess(bytes, host) : bytes;
}

}  // namespace

uint64_t resident_memory() { return beyond_host(footprint().resident, host_resident); }

uint64_t available_memory() {
    uint64_t bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    std::ifstream info("/proc/meminfo");
    std::string key;
    for (uint64_t kilobytes = 0; info >> key >> kilobytes; info.ignore(std::numeric_limits<int>::max(), '\n'))
        if (key == "MemAvailable:") bytes = kilobytes * 1024 + resident_memory();
    if (const std::optional<uint64_t> room = room_in_container()) bytes = std::min(bytes, *room + resident_memory());
    // Growing arrays map about twice what they hold.
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = std::min(bytes, beyond_host(limit.rlim_cur, host_mapped) / 2);
    return bytes;
}

Guest::Guest() {
    if (guests == 0) {
        const Footprint host = footprint();
        host_mapped = host.mapped;
        host_resident = host.resident;
    }
    ++guests;
}

Guest::~Guest() {
    [[maybe_unused]] const bool has_grown = resident_memory() > 32'000'000;
    if (--guests > 0) return;
#ifdef __GLIBC__
    if (has_grown) malloc_trim(0);
#endif
}

double seconds_to_fill(uint64_t resident, uint64_t limit) {
    constexpr double fastest_growth = 16e9;  // bytes a second
    return resident < limit ? static_cast<double>(limit - resident) / fastest_growth : 0;
}

std::string in_bytes(uint64_t bytes) {
    constexpr std::array units{"bytes", "kB", "MB", "GB", "TB"};
    auto size = static_cast<double>(bytes);
    size_t unit = 0;
    for (; size >= 999.5 && unit + 1 < units.size(); ++unit) size /= 1000;
    return fmt::format("{:.3g} {}", size, units[unit]);
}

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] uint64_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr size_t page = size_t{1} << 21;
    if (size_t room = bytes; std::align(page, page, start, room) != nullptr)
        madvise(start, room / page * page, MADV_HUGEPAGE);
#endif
}

}  // namespace montmort
