#!/usr/bin/env bash
# Runs the tests or a fuzzer under Clang's sanitizers, on Debian or Ubuntu. It takes too long to be a part of .ci/run.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
source "$root/scripts/setup.sh"

usage="Usage: scripts/sanitize.sh address [PYTEST ARGUMENTS]   the tests, under the address and undefined-behaviour sanitizers
       scripts/sanitize.sh thread [PYTEST ARGUMENTS]    the tests, under the thread sanitizer
       scripts/sanitize.sh fuzz TARGET MINUTES          syntax, python, notebook, prism, properties, terms or values

CLANG_VERSION is 19 unless it is set. JOBS sets how many processes run at once."
version=${CLANG_VERSION:-19}
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs CXX=clang++-$version CCACHE_BASEDIR=$root
export ASAN_OPTIONS=allocator_may_return_null=1:abort_on_error=1:detect_stack_use_after_return=0
export UBSAN_OPTIONS=print_stacktrace=1:abort_on_error=1
# By default it sleeps a second in each process that ends with threads running.
export TSAN_OPTIONS=allocator_may_return_null=1:halt_on_error=1:abort_on_error=1:atexit_sleep_ms=0

# Configures build-NAME with these flags. The rest goes to CMake.
prepare() {
    lock
    need "${build_packages[@]}" "${test_packages[@]}" "clang-$version" "libclang-rt-$version-dev" "llvm-$version"
    need_from_pypi tests/requirements.txt
    unlock
    build=$root/build-$1
    mkdir -p "$build"
    configure -DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_FLAGS=-O1 -gline-tables-only $2" -DMONTMORT_TESTS=ON "${@:3}"
}

# One build serves the tests and the fuzzer. Tracing comparisons would slow the interpreter severalfold.
prepare_address() {
    prepare address "-D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth"
}

# The thread sanitizer would take every hand-over inside the system's oneTBB for a race, so it needs one built for it.
prepare_thread() {
    local tbb=${TBB_SOURCE:?must name a folder with the source of oneTBB, as from: apt-get source onetbb}
    need cmake ninja-build "clang-$version" "libclang-rt-$version-dev"
    CC=clang-$version cmake -S "$tbb" -B "$root/build-tbb" -G Ninja -DTBB_SANITIZE=thread -DTBB_{TEST,STRICT}=OFF \
        -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON "-DCMAKE_INSTALL_PREFIX=$root/build-tbb/prefix" >/dev/null
    cmake --build "$root/build-tbb" --target install >/dev/null
    prepare thread -fsanitize=thread "-DCMAKE_PREFIX_PATH=$root/build-tbb/prefix"
}

run_tests() {
    compile all || build_failed
    cd "$root"
    (($#)) || ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --progress --no-tests=error
    (($#)) || set -- tests/cli tests/conformance tests/fuzz
    MONTMORT=$build/montmort "$python" -m pytest -q --numprocesses="$jobs" --dist=loadfile -m "not resources" "$@"
}

# What it learns is kept in corpus/, and an input that fails is left beside that.
run_fuzzer() {
    compile fuzzer || build_failed
    mkdir -p "$build/fuzz/$1/corpus"
    cd "$build/fuzz/$1"
    [[ -n $(ls corpus) ]] || "$python" "$root/tests/fuzz/corpus.py" "$1" corpus
    # The program has a deep stack for its work, and instrumented frames are larger.
    ulimit -s 1048576
    "$build/tests/fuzzer" "--target=$1" "-max_total_time=$(($2 * 60))" -max_len=4000 -timeout=20 -rss_limit_mb=6000 \
        -detect_leaks=0 -print_final_stats=1 "${@:3}" corpus
}

case ${1:-}:$# in
address:* | thread:*)
    "prepare_$1"
    run_tests "${@:2}"
    ;;
fuzz:[3-9])
    prepare_address
    run_fuzzer "${@:2}"
    ;;
*) say "$usage" && exit 2 ;;
esac
