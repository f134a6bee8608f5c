#include "machine/machine.hpp"

#include <fmt/core.h>

#include "base/cells.hpp"
#include "base/wording.hpp"
#include "machine/census.hpp"
#include "machine/pooling.hpp"
#include "machine/run/on_output.hpp"
#include "machine/stream.hpp"
#include "machine/values/output.hpp"
#include "machine/values/pools/pools.hpp"
#include "machine/values/totals.hpp"

namespace montmort::machine {
namespace {

// All in calls and turns of loops, without a draw.
constexpr int64_t steps_between_polls = 2048;
// Once a play has proved endless, others are likely to.
constexpr int64_t steps_before_suspicion = 128;
constexpr uint64_t steps_before_forgetting = 1 << 18;
constexpr uint64_t most_opening_steps = 200'000'000;
constexpr uint64_t most_steps = 500'000'000;
// So much of a built-in's work takes about as long as a step.
constexpr uint64_t bytes_a_step = 64;
constexpr uint64_t ticks_a_step = 8;

}  // namespace

bool mentions(const compile::Program& program, std::string_view native) {
    return std::ranges::any_of(program.constants, [&](const compile::Constant& constant) {
        return constant.kind == compile::Constant::Kind::native && constant.text == native;
    });
}

bool may_choose(const compile::Program& program) {
    return mentions(program, "montmort.maximize") || mentions(program, "montmort.minimize") ||
           mentions(program, "montmort.simultaneous") || std::ranges::count(program.names, "choose") > 0;
}

Machine::Machine(std::shared_ptr<const compile::Program> program, Reading reading, bool simulating, Monitor& monitor)
    : executable_(std::move(program), monitor),
      runtime(monitor, simulating),
      interpreter(executable_, runtime, reading),
      variables_(executable_.program().reductions),
      layouts_(executable_.program(), variables_),
      constants_(monitor),
      encoder_(runtime, executable_.program(), variables_, layouts_, constants_),
      decoder_(runtime, runtime.heap, executable_.program(), layouts_, constants_) {
    if (executable_.program().cuts != nullptr) totals_ = std::make_shared<Totals>(executable_.program());
    runtime.totals = totals_.get();
    runtime.may_be_given_numpys = executable_.program().may_be_given_numpys;
    runtime.chance.watched = may_choose(executable_.program());
    runtime.chance.in_stream = executable_.program().subject != compile::Subject::play;
    runtime.chance.may_observe = mentions(executable_.program(), "montmort.observe");
    for (const Value constant : executable_.all_constants()) {
        if (constant.raw_type() != Type::function && constant.raw_type() != Type::class_) continue;
        constants_.encodings.skip();
        constants_.share(constant);
    }
}

void Machine::raise(const Demand& demand) {
    if (Lumps::is_origin(demand.variable)) {
        runtime.reductions.blocked(Reduction::lumps, "tells some cards apart");
        return runtime.lumps.part(demand.variable);
    }
    if (is_output_origin(demand.variable)) throw output_is_needed(program(), demand.variable);
    if (Labels::is_origin(demand.variable)) {
        runtime.pools->labels.refute(runtime, demand.variable);
        return lower_variables();
    }
    if (runtime.pools != nullptr && keep_a_little_more(runtime, variables_, demand)) {
        last_raised_ = demand.variable;
        return exits_.clear();
    }
    const Level before = variables_.level(demand.variable);
    // A stream may yield the difference of a residue and its copy, which is a plain number once they share a slot.
    if (program().subject != compile::Subject::play && before == Level::tally && demand.level == Level::exact &&
        demand.modulus == 0 && variables_.share_residues())
        return;
    variables_.raise(demand, interpreter.site());
    runtime.chance.has_bags = variables_.has_bags();
    last_raised_ = demand.variable;
    exits_.clear();
    if (before < Level::tally || variables_.level(demand.variable) != Level::exact) return;
    if (before == Level::bag)
        runtime.reductions.blocked(Reduction::bags, "may depend on the order of a list");
    else if (variables_.modulus(demand.variable) != 0)
        runtime.reductions.blocked(Reduction::residues, "needs more of a number than its remainder");
    else
        runtime.reductions.blocked(Reduction::tallies, "needs more of a total than what is added to it");
}

// A play that waits for a die keeps what an eager one would have used and dropped.
void Machine::lower_variables() {
    variables_.lower_all();
    runtime.pools->has_unpooled = true;
    runtime.chance.has_bags = false;
    for (const Reduction reduction : {Reduction::tallies, Reduction::bags, Reduction::residues})
        runtime.reductions.withdraw(reduction);
}

void Machine::keep(std::string_view state, uint32_t slot) {
    load(state);
    // The slot may be a copy of another, as the variable of `for n in count()` is of the counter's own.
    if (runtime.slots.size() > 1 && variables_.merge_tallies()) return;
    raise({runtime.slots[slot].origin});
    runtime.reductions.blocked(Reduction::tallies,
                               "decides whether a total is reset, scaled or left out of the result");
}

Stop Machine::open() {
    if (!opening_) {
        opening_stop_ = play_on();
        runtime.is_opening = false;
        opening_plays_ = runtime.chance.plays;
        opening_has_chosen_ = runtime.chance.has_chosen;
        opening_.emplace(runtime, interpreter.play);
    }
    opening_->freeze(runtime, interpreter.play, layouts_, constants_);
    runtime.chance.plays = opening_plays_;
    runtime.chance.has_chosen = opening_has_chosen_;
    interpreter.forget_split();
    runtime.memos.tables.clear();
    runtime.memos.heap.clear();
    exits_.clear();
    carried_.reset();
    return opening_stop_ == Stop::endless ? Stop::endless : Stop::draw;
}

void Machine::load(std::string_view state) {
    runtime.heap.clear();
    if (runtime.pools != nullptr) runtime.pools->labels.begin(runtime.heap);
    decoder_.decode(state, interpreter.play);
    interpreter.resumed();
    interpreter.forget_split();
    carried_.reset();
    remembered_.intact = false;
}

void Machine::remember(std::string_view state) {
    load(state);
    const Play& play = interpreter.play;
    runtime.heap.save();
    remembered_.state = state;
    remembered_.intact = true;
    remembered_.top = play.top;
    remembered_.depth = play.depth;
    remembered_.slots = runtime.slots.size();
    remembered_.in_question = runtime.in_question;
    remembered_.has_chosen = runtime.chance.has_chosen;
    remembered_.globals.clear();
    for (const uint32_t global : play.varying) remembered_.globals.push_back(play.globals[global]);
}

void Machine::rewind() {
    if (!remembered_.intact) return remember(remembered_.state);
    Play& play = interpreter.play;
    runtime.heap.restore();
    play.top = remembered_.top;
    play.depth = remembered_.depth;
    carried_.reset();
    runtime.in_question = remembered_.in_question;
    runtime.chance.has_chosen = remembered_.has_chosen;
    for (size_t i = 0; i < play.varying.size(); ++i) play.globals[play.varying[i]] = remembered_.globals[i];
    interpreter.resumed();
}

Value Machine::return_to(uint32_t depth, std::string_view result, graph::Transfer slots) {
    rewind();
    Play holder;
    const uint64_t bag_sizes = runtime.chance.bag_sizes;
    decoder_.decode(result, holder, remembered_.slots);
    runtime.chance.bag_sizes |= bag_sizes;
    if (!slots.rows.empty()) {
        carried_ = graph::Transfer::identity(remembered_.slots);
        std::ranges::move(slots.rows, std::back_inserter(carried_->rows));
    }
    Play& play = interpreter.play;
    for (; play.depth > depth; --play.depth) play.top = play.top->parent;
    interpreter.resumed();
    runtime.chance.begin(Chance::no_branch);
    return play.top->registers()[program().instructions[play.top->pc++].a] = holder.top->registers()[0];
}

// A play that samples its draws never waits for one. But what it learns of an abstract value must reach every place
// that holds it, and only decoding a state finds those.
Stop Machine::run(int64_t fuel) {
    Chance& chance = runtime.chance;
    for (;; fuel = interpreter.fuel()) {
        const Stop stop = interpreter.run(fuel);
        steps_ += fuel - interpreter.fuel();
        if (stop == Stop::draw && runtime.in_question) check_question_draw(*this);
        if (!chance.sampling) return stop;
        chance.undrawn = Value::unbound();
        if (stop != Stop::draw || chance.split.deferred.is_unbound()) return stop;
        const uint32_t lowest_depth = interpreter.lowest_depth;
        load(encode({.forget = false}));
        interpreter.lowest_depth = lowest_depth;
        chance.begin(0);
    }
}

Stop Machine::play_on() {
    if (runtime.pools != nullptr) runtime.pools->is_deferring = false;
    Stop stop = run(has_looped_ ? steps_before_suspicion : steps_between_polls);
    if (stop == Stop::tired) stop = play_on_slowly();
    return stop == Stop::fork ? play_in_every_order() : stop;
}

// A long run is paused now and then, to collect its garbage and to see whether it repeats.
Stop Machine::play_on_slowly() {
    constexpr size_t least_garbage = 32'000'000;
    Chance& chance = runtime.chance;
    chance.branch = Chance::no_branch;
    repeats_.clear();
    Random jitter;
    Random last_random = chance.random;
    const Random first_random = chance.random;
    Census census(*this);
    uint64_t samples = 0;
    uint64_t taken = 0;
    uint64_t next_pause = 0;
    size_t live = runtime.heap.used();
    for (;;) {
        runtime.monitor.poll();
        // A play that has just drawn is in no loop yet.
        const bool has_drawn = std::exchange(last_random, chance.random) != chance.random;
        if (has_drawn) repeats_.clear();
        const bool is_due = taken >= next_pause && (!has_drawn || taken >= most_steps / 2);
        if (is_due || runtime.heap.used() > 3 * live + least_garbage) {
            const bool may_forget = opening_ && !runtime.simulating && !chance.sampling;
            if (pause(may_forget && (has_looped_ || taken >= steps_before_forgetting))) {
                has_looped_ = may_forget || chance.sampling;
                return endless_stop(*this);
            }
            if (taken >= most_steps / 2 + samples * (most_steps / 32)) {
                census.add();
                ++samples;
            }
            live = runtime.heap.used();
            next_pause = taken + (has_looped_ ? taken / 16 + paused_.size() : 16 * paused_.size());
        }
        // What is only counted can be forgotten after the opening, and the loop may then be seen to repeat.
        const bool follows = chance.choosing == Choosing::by_policy && !chance.sampling;  // which is slow
        if (!opening_ && taken > (follows ? steps_before_forgetting / 4 : most_opening_steps)) return Stop::tired;
        if (taken > most_steps) give_up(census, first_random != chance.random);
        const uint64_t stride = has_looped_ && !has_drawn
                                    ? std::clamp<uint64_t>(taken / 8, steps_before_suspicion, steps_between_polls)
                                    : steps_between_polls;
        const auto fuel = static_cast<int64_t>(stride + jitter.below(stride));
        const size_t used = runtime.heap.used();
        const uint32_t ticks = runtime.ticks;
        const Stop stop = run(fuel);
        taken +=
            fuel + (std::max(runtime.heap.used(), used) - used) / bytes_a_step + (runtime.ticks - ticks) / ticks_a_step;
        if (stop != Stop::tired) return stop;
    }
}

// Whether the play is now known to be endless.
bool Machine::pause(bool forget) {
    const Play& play = interpreter.play;
    const uint32_t lowest_depth = interpreter.lowest_depth;
    paused_ = encoder_.encode(play, {.forget = forget, .keep_marks = true});
    graph::Transfer carried = parse_transfer(transfer());
    load(paused_);
    carried_.emplace(std::move(carried));
    return repeats_.has_looped(paused_) ||
           repeats_.has_recursed(encoder_.encode(play, {.forget = false, .top_frame_only = true}), play.depth,
                                 lowest_depth);
}

void Machine::give_up(const Census& census, bool drew) {
    Error error(Fault::limit,
                fmt::format("a play ran for {} steps without {}", with_commas(most_steps),
                            drew ? "ending" : "a draw, an end or a repeat"),
                drew ? "`solve --of never` gives the chance that a play is endless" : "check this loop's condition");
    const graph::Explanation explanation = census.explanation();
    if (const auto* variable = graph::most_varied(explanation))
        error.message += "; what grew most is " + variable->name;
    interpreter.locate(error);
    throw Error(error);
}

std::string_view Machine::transfer(Value tally) {
    const std::string_view last = tally.is_unbound() ? encoder_.transfer() : encoder_.transfer_to(tally);
    if (!carried_) return last;
    composed_.truncate(0);
    write_transfer(carried_->then(parse_transfer(last)), composed_);
    return composed_.bytes();
}

std::vector<Machine::Held> Machine::holdings() {
    constexpr uint32_t most_frames = 20;
    const Play& play = interpreter.play;
    std::vector<Held> found{
        {"the depth of recursion", std::to_string(play.depth > most_frames ? play.depth : 0), Variables::kept}};
    const auto add = [&](std::string name, Value value, Variable variable) {
        found.push_back({std::move(name), std::string(encoder_.fingerprint(value)), variable});
    };
    for (const uint32_t global : play.varying)
        if (!program().globals[global].starts_with('<'))
            add(fmt::format("`{}`", program().globals[global]), play.globals[global], layouts_.global(global));
    uint32_t frames = 0;
    for (Frame* frame = play.top; frame != nullptr && frames++ < most_frames; frame = frame->parent) {
        if (frame->state() == FrameState::finished) break;
        for (const Layout::Slot& slot : layouts_[layouts_.number(*frame, play.top)].live) {
            const std::string& name = program().codes[frame->code].registers[slot.index];
            const Span span = program().spans[frame->model_pc()];
            const bool is_named = !name.empty() && frame->site == Frame::no_site;
            if (!is_named && span.file == nullptr) continue;
            add(is_named ? fmt::format("`{}`", name) : fmt::format("what {} is building", line_name(locate(span))),
                frame->registers()[slot.index], slot.variable);
        }
    }
    return found;
}

}  // namespace montmort::machine
