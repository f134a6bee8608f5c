#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/reductions.hpp"
#include "base/source.hpp"
#include "exact/rational.hpp"

// The whole contract between the compiler and the machine.
namespace montmort::compile {

// A register of the running frame if >= 0, else the constant with index ~operand.
using Operand = int32_t;

enum class UnaryOp : uint8_t { negate, plus, invert, logical_not };
enum class BinaryOp : uint8_t {
    add,
    subtract,
    multiply,
    divide,
    floor_divide,
    modulo,
    power,
    shift_left,
    shift_right,
    bit_and,
    bit_or,
    bit_xor
};

constexpr std::string_view spelling(BinaryOp op) {
    constexpr std::array signs{"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"};
    return signs.at(static_cast<size_t>(op));
}
enum class CompareOp : uint8_t { less, less_equal, greater, greater_equal, equal, not_equal };

// Below, `a` is always a register unless said otherwise, `b` and `c` are operands, and list(c) is Program::lists[c].
// An instruction reads all its operands before it writes, and may be run again after a suspension, so a register may
// be both read and written. Jump targets are indices into Program::instructions. Only `loop` jumps backwards.
enum class Op : uint8_t {
    move,          // a = b
    check_bound,   // UnboundLocalError if register a is unbound
    load_global,   // a = globals[b], or NameError if it is unbound and not `flag`; b is an index
    store_global,  // globals[a] = b; a is an index. `del` stores the unbound constant
    make_cell,     // a = a new cell holding b
    load_cell,     // a = what cell b holds, or NameError likewise
    store_cell,    // cell a holds b

    unary,     // a = `sub` b
    add,       // a = b + c, or b += c if `flag`
    subtract,  // likewise
    binary,    // a = b `sub` c, in place if `flag`; any BinaryOp but those two
    compare,   // a = b `sub` c
    is,        // a = b is c
    contains,  // a = b in c

    jump,          // to a
    loop,          // back to a
    jump_if,       // to a, if the truth of b equals `flag`
    jump_compare,  // to a, if the truth of (b `sub` c) equals `flag`

    make_tuple,     // a = the operands of list(c)
    make_list,      // likewise
    make_function,  // a = function with code index b. list(c): a value for each parameter with a default, then cells
    append,         // to the list in register a, b
    get_item,       // a = b[c]. With `flag` the value is unwanted, and only a defaultdict need do anything
    set_item,       // a[b] = c; a is an operand
    get_attribute,  // a = b.name; c is an index into Program::names
    set_attribute,  // a.name = b, likewise; a is an operand
    drain,          // a = b, or if b is an iterator a list of its next items: at most c of them (a count), all if c < 0
    unpack,         // the registers of list(c) = the items of b, which is drained. Position a is starred, unless -1

    iterate,      // a = iter(b)
    next,         // a = the next item of iterator b; when there is none, jump to c and leave a alone
    yield,        // b
    return_from,  // a = what the finished iterator b returned: the value of `yield from`

    call,           // a = b(list(c)). With `flag`, the next instruction returns a, and the frame may be dropped first
    call_method,    // a = b.method(list(c)); `flag` likewise
    call_unpacked,  // a = b(*x, **y), where list(c) is a list x and a dict y; `flag` likewise
    return_value,   // b

    ask,      // the play or the round is over, and what follows computes the question
    exclude,  // stop: the question's `given` condition is false. With `flag`, a stream goes on at the next instruction
    finish,   // stop: b is the question's value; `flag` likewise
};

struct Instruction {
    Op op;
    uint8_t sub = 0;
    bool flag = false;
    int32_t a = 0;
    int32_t b = 0;
    int32_t c = 0;

    // The field that says where it may jump to. Null if it never does.
    constexpr int32_t Instruction::*target() const {
        if (op == Op::next) return &Instruction::c;
        const bool jumps = op == Op::jump || op == Op::loop || op == Op::jump_if || op == Op::jump_compare;
        return jumps ? &Instruction::a : nullptr;
    }
    constexpr bool jumps_to(uint32_t pc) const { return target() != nullptr && this->*target() == int64_t{pc}; }
};

struct OperandList {
    std::vector<Operand> operands;
    std::vector<uint32_t> keywords;  // in a call: the names of the last operands, as indices into Program::names
    uint32_t method = 0;             // in call_method: likewise
};

struct Constant {
    enum class Kind : uint8_t { unbound, none, boolean, number, string, tuple, native, function, descriptor, class_ };

    Kind kind = Kind::none;
    exact::Rational number;      // boolean (0 or 1), number
    std::string text;            // string; native: its qualified name, as "math.gcd"
    std::vector<Operand> items;  // tuple: earlier constants; function: its defaults, likewise
    uint32_t code = 0;           // function: a function of the prelude, which has no cells
    // A class of the prelude has its name as `text`, a number of its own as `code`, and as `items` its base or None,
    // then each name and value. A descriptor has its decorator's name as `text`, and its function as its item.
};

struct Parameter {
    std::string name;
    bool has_default = false;
};

// A function's registers begin with its parameters, then *args, then **kwargs, then the cells that it captures.
// The rest start unbound.
struct Code {
    std::string name;
    Span span;
    uint32_t begin = 0;  // its instructions are [begin, end)
    uint32_t end = 0;
    std::vector<Parameter> parameters;  // positional-only, then ordinary, then keyword-only
    uint32_t positional_only = 0;
    uint32_t positional = 0;  // including the positional-only
    bool star_args = false;
    bool star_kwargs = false;
    uint32_t captures = 0;
    bool is_generator = false;
    bool in_prelude = false;
    std::vector<std::string> registers;  // the variable that each holds throughout; empty for a temporary
};

// The prelude's function that does a native's work when the native cannot, or an operator's.
struct Fallback {
    std::string name;  // "builtins.sum", "methods.sort", "operators.contains"
    Operand function = 0;
};

struct Cuts;

// What the question is asked of.
enum class Subject : uint8_t { play, one_yield, every_yield };

struct Program {
    Subject subject = Subject::play;
    Reductions reductions;             // that a machine may use
    std::shared_ptr<const Cuts> cuts;  // null unless a trial loop may be cut
    bool has_classes = false;
    bool has_own_classes = false;   // the model's, and not only the prelude's
    bool has_busy_methods = false;  // an operator, an attribute or the like may run one that draws or changes something
    bool may_be_given_numpys = false;  // a function of Python's library may get one of numpy's numbers or bools
    std::vector<Instruction> instructions;
    std::vector<Span> spans;  // of each instruction: the expression or statement to blame
    std::vector<OperandList> lists;
    std::vector<Constant> constants;
    std::vector<std::string> names;
    std::vector<std::string> globals;  // of all the model's files; hidden ones begin with "<"
    std::vector<Code> codes;           // the first runs the top level, then the entry, then the question
    std::vector<Fallback> fallbacks;
    std::vector<std::shared_ptr<const void>> sources;  // keeps the spans' files alive
};

}  // namespace montmort::compile
