#include "machine/descriptions/host.hpp"

#include <fmt/core.h>

#include <array>

#include "machine/library/container_natives.hpp"
#include "machine/values/failure.hpp"
#include "machine/values/iteration.hpp"
#include "machine/values/special_methods.hpp"

// A description is a record whose type has its native's qualified name, which no namedtuple can have.
namespace montmort::machine {
namespace {

constexpr std::string_view module = "montmort.";
constexpr std::array<std::string_view, 4> describers{"montmort.impartial", "montmort.fixed_point",
                                                     "montmort.normal_form", "montmort.voting"};

bool is_description(Value value) {
    return !value.is_abstract() && is_record(value) && text_of(RecordShape(value).name()).starts_with(module);
}

// A mistake that shows in the prelude's `_serve` is the model's, and not the question's.
void blame(Error& error, Span span, const std::string& function) {
    if (!error.is_in_question()) return;
    if (error.fault == Fault::usage) error.fault = Fault::model;
    if (!error.message.starts_with(function))
        error.message = fmt::format("in a call of {}, {}", function, error.message);
    error.where = locate(span);
}

// A traced number can be neither a tally nor an item of a bag.
std::shared_ptr<const compile::Program> without_reductions(const compile::Program& program) {
    auto copy = std::make_shared<compile::Program>(program);
    for (size_t i = 0; i < reduction_names.size(); ++i) copy->reductions.switch_off(static_cast<Reduction>(i));
    return copy;
}

}  // namespace

Tracer* tracer_of(const Runtime& runtime) { return runtime.host != nullptr ? runtime.host->tracer() : nullptr; }

bool may_describe(const compile::Program& program) {
    return std::ranges::any_of(describers, [&](std::string_view native) { return mentions(program, native); });
}

Host::Host(std::shared_ptr<const compile::Program> program, Monitor& monitor, bool traces)
    : tracer_(traces || mentions(*program, "montmort.fixed_point") ? std::optional(Tracer()) : std::nullopt),
      machine_(tracer_ ? without_reductions(*program) : std::move(program), Reading::whole, false, monitor),
      packer_(machine_.runtime) {
    machine_.runtime.host = this;
    machine_.runtime.chance.choosing = Choosing::at_random;
}

// Plays from the beginning, as far as it can go without a draw.
Stop Host::open() {
    Chance& chance = machine_.runtime.chance;
    chance.branch = Chance::no_branch;
    chance.branches = 0;
    if (opening_.empty()) {
        if (machine_.open() == Stop::endless) return Stop::endless;
        opening_ = machine_.encode({.forget = false});
    }
    machine_.load(opening_);
    return machine_.play_on();
}

void Host::restart() {
    opening_.clear();
    waiting_.clear();
}

bool Host::is_at(std::string_view native) const {
    const compile::Program& program = machine_.program();
    const compile::Instruction& next = program.instructions[machine_.interpreter.play.top->pc];
    return next.op == compile::Op::call && next.b < 0 && program.constants[~next.b].text == native;
}

void Host::refuse_stop(Stop stop, const std::string& who) const {
    Error error(Fault::model, who + " draws or chooses, and a description has neither chance nor choosers",
                "list every possibility instead, or write the game as a play, with `players` and `random`");
    if (stop == Stop::endless) error = {Fault::model, who + " never returns", "check this loop's condition"};
    if (stop == Stop::rejected)
        error = {Fault::model, who + " uses `observe`, which has no meaning without chance", "use `if` instead"};
    machine_.interpreter.locate(error);
    throw Error(error);
}

// Whether it now waits for requests.
bool Host::run_entry() {
    if (tracer_) tracer_->leave_call();
    Stop stop = open();
    for (const std::string_view draw : {"builtins._pick_row", "builtins._begin_row"}) {
        if (stop != Stop::draw || !is_at(draw)) break;
        machine_.runtime.chance.begin(row_);
        stop = machine_.play_on();
    }
    if (!made_at_) return false;
    if (stop == Stop::finished)
        throw Error(Fault::model, *made_at_, "a description is made here, but the entry returns something else",
                    "return it as it is, and put what you want of it in --of");
    if (stop != Stop::draw || !is_at("builtins._request")) refuse_stop(stop, "the entry");
    // What the functions have never read is forgotten, and so does not tell rows apart.
    const std::string_view state = machine_.encode();
    has_same_rules_ = has_same_rules_ && state == waiting_;
    waiting_ = state;
    machine_.remember(waiting_);
    work_ += 100 + waiting_.size();
    return true;
}

const Described* Host::describe(uint64_t row) {
    row_ = row;
    request_.reset();
    bool waits = false;
    try {
        while (!machine_.attempt([&] { waits = run_entry(); })) restart();
    } catch (Error& error) {
        blame(error, made_at_.value_or(machine_.program().codes[0].span), "");
        throw;
    }
    return waits ? &described_ : nullptr;
}

void Host::call(size_t function, std::string_view packed, const std::function<void(Value)>& read) {
    attempt_call(function, packed, read, false);
}

bool Host::call_unless_it_draws(size_t function, std::string_view packed, const std::function<void(Value)>& read) {
    return attempt_call(function, packed, read, true);
}

bool Host::attempt_call(size_t function, std::string_view packed, const std::function<void(Value)>& read,
                        bool may_draw) {
    machine_.runtime.tick();
    work_ += 20 + waiting_.size() / 16;
    const auto run = [&] {
        request_ = {function, packed, &read};
        machine_.rewind();
        const Stop stop = machine_.play_on();
        if (request_ && !(may_draw && stop == Stop::draw))
            refuse_stop(stop, fmt::format("`{}`", described_.arguments[function].name));
    };
    try {
        while (!machine_.attempt(run)) {
            restart();
            describe(row_);
        }
    } catch (Error& error) {
        const Described::Argument& argument = described_.arguments[function];
        blame(error, argument.span, fmt::format("`{}`", argument.name));
        throw;
    }
    return !std::exchange(request_, std::nullopt);
}

Value Host::evaluate(const std::function<Value(std::string_view)>& field) {
    field_ = &field;
    Stop stop = Stop::none;
    while (!machine_.attempt([&] { stop = open(); })) restart();
    if (stop != Stop::finished) refuse_stop(stop, "this quantity");
    return machine_.interpreter.ending.whole;
}

Value Host::make(Runtime& runtime, std::string_view native, std::span<const Value> arguments) {
    const std::string_view kind = native.substr(module.size());
    if (runtime.simulating)
        refuse(fmt::format("`{}` describes a game, and has no plays to simulate", kind), "use `montmort solve`");
    if (runtime.host == nullptr)
        refuse(fmt::format("`{}` describes a game, so it cannot follow a draw or a choice, or be part of a play", kind),
               "return it from an entry that neither draws nor chooses; a parameter can set the start");
    if (&runtime == &runtime.host->runtime()) runtime.host->made_at_ = runtime.host->place();
    Heap& heap = runtime.heap;
    std::vector<Value> names;
    for (const auto& parameter : Executable::native_signature(find_native(native)).parameters)
        names.push_back(heap.string(parameter.name));
    const Value record = heap.compound_of(Type::tuple, arguments);
    record.as<Compound>().extra = heap.compound_of(
        Type::tuple,
        std::array{heap.string(native), heap.compound_of(Type::tuple, names), heap.compound_of(Type::tuple, {})});
    return record;
}

// The description without its first argument, which no state is to hold. None if it is no description.
Value Host::take(Value result) {
    if (made_at_ && result.is_abstract()) need_concrete(result);
    if (!is_description(result)) return Value::none();
    const RecordShape shape(result);
    Described described{std::string(text_of(shape.name()).substr(module.size()))};
    for (const Value value : items_of(result)) {
        Described::Argument argument{std::string(text_of(items_of(shape.fields())[described.arguments.size()]))};
        argument.span = made_at_.value();
        if (!is_callable(value) || described.arguments.empty()) argument.packed = packer_.pack_copy(value);
        if (value.raw_type() == Type::function) {
            const compile::Code& code = code_of(value);
            if (!code.in_prelude) argument.span = code.span;
        }
        described.arguments.push_back(std::move(argument));
    }
    has_same_rules_ =
        described.kind == described_.kind &&
        std::equal(described.arguments.begin() + 1, described.arguments.end(), described_.arguments.begin() + 1,
                   [](const auto& a, const auto& b) { return a.packed == b.packed; });
    described_ = std::move(described);
    const Value rest = machine_.runtime.heap.compound_of(Type::tuple, items_of(result));
    items_of(rest)[0] = Value::none();
    return rest;
}

Value Host::request() {
    if (!request_) return Value::suspend();
    if (tracer_) tracer_->enter_call();
    const Value argument = packer_.unpack(request_->packed, machine_.runtime);
    const Value function = Value::small(static_cast<int64_t>(request_->function));
    return machine_.runtime.heap.compound_of(Type::tuple, std::array{function, argument});
}

Value Host::reply(Value result) {
    if (result.raw_type() != Type::formula && is_consumable(result)) return Value::fallback();
    (*request_.value().read)(result);
    request_.reset();
    return Value::suspend();
}

void add_description_natives(Natives& natives) {
    natives.insert(
        natives.end(),
        {
            {"builtins._take", "result", [](Runtime& run, const Arguments& given) { return run.host->take(given[0]); }},
            {"builtins._request", "", [](Runtime& run, const Arguments&) { return run.host->request(); }},
            {"descriptions._reply", "result",
             [](Runtime& run, const Arguments& given) { return run.host->reply(given[0]); }},
        });
}

}  // namespace montmort::machine
