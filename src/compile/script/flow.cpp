// The reader's variables and objects.
#include "compile/script/flow.hpp"

#include "compile/script/inputs.hpp"
#include "compile/script/loops.hpp"
#include "compile/script/walk.hpp"
#include "compile/top_level/mentions.hpp"
#include "compile/top_level/plan.hpp"

namespace montmort::compile {

void Flow::join(const Flow& other) {
    is_drawn |= other.is_drawn;
    is_results |= other.is_results;
    is_generator |= other.is_generator;
    is_missing |= other.is_missing;
    size = std::max(size, other.size);
    sources.insert(other.sources.begin(), other.sources.end());
    objects.insert(other.objects.begin(), other.objects.end());
}

std::optional<size_t> Script::loop_at(const void* node) const {
    for (size_t i = 0; i < loops.size(); ++i)
        if (loops[i].statement == node || loops[i].expr == node) return i;
    return std::nullopt;
}

Script read_script(const Model& model, std::span<const Setting> settings, std::span<const std::string> named_counts) {
    return FlowReader(model, settings, named_counts).read();
}

Script FlowReader::read() && {
    const Entry& entry = model_.entry();
    frames_.emplace_back();
    lists_prints_ = entry.is_file();
    const std::vector<TopStatement> statements =
        entry.is_file() ? model_.statements() : plan_top_level(model_, {}, {entry.variable}).statements;
    for (size_t i = 0; i < statements.size(); ++i) {
        const auto [file, stmt] = statements[i];
        const uint64_t draws = draws_;
        scope_ = &file->scopes.top();
        top_statement_ = stmt;
        statement(*stmt, i + 1 < statements.size() ? statements[i + 1].stmt : nullptr);
        if (draws_ != draws) script_.drawing.insert(stmt);
    }
    if (!entry.is_file()) enter();
    script_.draws = draws_ > 0;

    if (!script_.loops.empty()) {
        const std::set<const Variable*> shared = shared_variables(model_);
        for (TrialLoop& loop : script_.loops) {
            find_roots(model_, shared, loop);
            find_thresholds(loop, script_.thresholds);
        }
    }
    for (const auto& [divisor, sources] : divisors_)
        if (std::ranges::any_of(sources, [&](const Variable* source) { return script_.counts.contains(source); }))
            script_.divisors.insert(divisor);
    for (const auto& [guard, extent] : guards_)
        for (const auto& [divisor, sources] : divisors_)
            if (holds(extent, divisor->span) && is_same_text(*guard, *divisor)) script_.guards.insert(guard);
    script_.divides |= !script_.divisors.empty();
    for (const Variable* variable : ever_drawn_) {
        const auto owns = [&](const TrialLoop& loop) { return loop.own.contains(variable); };
        if (variable->scope == (entry.is_file() ? &model_.main().scopes.top() : entry.scope) &&
            std::ranges::none_of(script_.loops, owns))
            script_.drawn_variables.push_back(variable);
    }
    return std::move(script_);
}

void FlowReader::enter() {
    const Entry& entry = model_.entry();
    static const Expr site;
    lists_prints_ = true;
    top_statement_ = nullptr;
    scope_ = &model_.main().scopes.top();
    Flow callee = variables_[slot_of(entry.variable)];
    if (!entry.method.empty()) callee = attribute(call_objects(callee, {}, site), entry.method, site);
    Arguments arguments;
    for (const Expr* parameter : named_parameters(entry))
        if (Flow given = setting_of(parameter->text); !given.is_missing || !(*parameter)[0].present())
            arguments.keywords[parameter->text] = std::move(given);
    call_objects(callee, arguments, site);
}

Flow FlowReader::setting_of(const std::string& name) const {
    const auto setting = std::ranges::find(settings_, name, &Setting::name);
    if (setting == settings_.end()) return {.is_missing = true};
    Flow flow;
    const Literal literal = parse_setting(setting->value);
    if (literal.kind == Literal::Kind::number) flow.size = literal.number.to_double();
    for (const Literal& item : literal.items) flow.size = std::max(flow.size, std::optional(item.number.to_double()));
    return flow;
}

uint32_t FlowReader::object(const void* node, Use use, uint32_t owner) {
    const auto [found, is_new] =
        object_numbers_.try_emplace({node, frames_.back().context, use, owner}, objects_.size());
    if (is_new) objects_.emplace_back();
    objects_[found->second].birth = steps_;
    return found->second;
}

Flow FlowReader::holding(const void* node, const Flow& items, Object::Kind kind, Use use) {
    const uint32_t id = object(node, use);
    objects_[id].parts[""].join(items);
    objects_[id].kind = kind;
    return {.objects = {id}};
}

Flow FlowReader::copy_of(const Flow& flow, const Expr& site) {
    Flow copy = flow;
    copy.is_results = is_results(flow);
    for (const uint32_t id : flow.objects) {
        const uint32_t made = object(&site);
        const Object& original = objects_[id];
        if (original.is_function() || made == id) continue;
        for (const auto& [name, part] : original.parts) objects_[made].parts[name].join(part);
        objects_[made].kind = original.kind;
        objects_[made].has_drawn_length |= original.has_drawn_length;
        objects_[made].is_open |= original.is_open;
        objects_[made].classes.insert(original.classes.begin(), original.classes.end());
        copy.objects.erase(id);
        copy.objects.insert(made);
    }
    return copy;
}

bool FlowReader::is_any(const Flow& flow, Object::Kind kind) const {
    return std::ranges::any_of(flow.objects, [&](uint32_t id) { return objects_[id].kind == kind; });
}

bool FlowReader::is_any(const Flow& flow, bool (Object::*test)() const) const {
    return std::ranges::any_of(flow.objects, [&](uint32_t id) { return (objects_[id].*test)(); });
}

bool FlowReader::is_drawn(const Flow& flow) const {
    if (flow.is_drawn) return true;
    std::set<uint32_t> seen = flow.objects;
    for (std::vector<uint32_t> open(seen.begin(), seen.end()); !open.empty();) {
        const Object& object = objects_[open.back()];
        open.pop_back();
        if (object.has_drawn_length) return true;
        for (const auto& [name, part] : object.parts) {
            if (part.is_drawn) return true;
            for (const uint32_t id : part.objects)
                if (seen.insert(id).second) open.push_back(id);
        }
    }
    return false;
}

bool FlowReader::is_results(const Flow& flow) const {
    return flow.is_results || std::ranges::any_of(flow.objects, [&](uint32_t id) { return objects_[id].is_results; });
}

// Whether a draw may decide that this place is reached, once that call has begun.
bool FlowReader::is_controlled_from(size_t frame) const {
    return conditions_ > frames_[frame].conditions ||
           std::any_of(loops_.begin() + static_cast<ptrdiff_t>(frames_[frame].loops), loops_.end(),
                       std::mem_fn(&Loop::has_left)) ||
           std::any_of(frames_.begin() + static_cast<ptrdiff_t>(frame), frames_.end(), std::mem_fn(&Frame::has_left));
}

Flow FlowReader::items_of(const Flow& flow) const {
    Flow items = flow;
    items.objects.clear();
    items.is_results = false;
    for (const uint32_t id : flow.objects)
        for (const auto& [name, part] : objects_[id].parts) items.join(part);
    return items;
}

// If a draw chose the owner, it decides which object is changed.
void FlowReader::put(const Flow& owner, const std::string& part, Flow value) {
    value.is_drawn |= owner.is_drawn || is_controlled();
    for (const uint32_t id : owner.objects) {
        Object& object = objects_[id];
        Flow& held = object.parts[part];
        if (value.is_drawn && !held.is_drawn) ++news_;
        held.join(value);
        for (const Loop& loop : loops_) object.is_results |= loop.may_be_trials && object.birth < loop.birth;
    }
}

void FlowReader::draw_length(const Flow& owner) {
    for (const uint32_t id : owner.objects) {
        Object& object = objects_[id];
        if (object.kind != Object::Kind::array && !std::exchange(object.has_drawn_length, true)) ++news_;
    }
}

// Any item of a sequence may now be at any index.
void FlowReader::mix_places(const Flow& owner) {
    for (const uint32_t id : owner.objects) {
        if (objects_[id].is_mapping() || objects_[id].is_instance()) continue;
        const Flow items = items_of({.objects = {id}});
        objects_[id].parts[""].join(items);
    }
}

void FlowReader::advance_by_chance(const Flow& iterable) {
    for (const uint32_t id : iterable.objects) {
        if (objects_[id].kind != Object::Kind::iterator) continue;
        objects_[id].parts[""].is_drawn = true;
        draw_length({.objects = {id}});
    }
}

FlowReader::Slot FlowReader::slot_of(const Variable* variable) const {
    const Scope* owner = &variable->scope->frame();
    while (owner->kind == Scope::Kind::generator) owner = &owner->parent->frame();
    const auto call = frames_.back().calls.find(owner);
    return {call != frames_.back().calls.end() ? call->second : 0, variable};
}

void FlowReader::bind(const Variable* variable, Flow value) {
    if (variable != nullptr) store(slot_of(variable), std::move(value));
}

void FlowReader::store(Slot slot, Flow value) {
    const Variable* variable = slot.variable;
    if (!value.is_drawn && (value.size || value.is_missing)) value.sources.insert(variable);
    if (value.is_drawn && drawn_slots_.insert(slot).second) {
        if (std::ranges::count(ever_drawn_, variable) == 0) ever_drawn_.push_back(variable);
        ++news_;
    }
    Flow& held = variables_[slot];
    if (!saved_.empty()) saved_.back().try_emplace(slot, held);
    held = std::move(value);
}

// As a call ends. Each branch around it would copy them.
void FlowReader::forget_locals(Saved& variables) const {
    const size_t context = frames_.back().context;
    for (auto at = variables.lower_bound({context, nullptr}); at != variables.end() && at->first.context == context;)
        at = at->first.variable->captured ? std::next(at) : variables.erase(at);
}

// For work that is done only if the condition holds.
void FlowReader::under(const Flow& condition, const std::function<void()>& work) {
    choose(condition, work, [] {});
}

// Gives what the work assigned, and takes that back.
FlowReader::Saved FlowReader::branch(const std::function<void()>& work) {
    saved_.emplace_back();
    work();
    Saved assigned = std::move(saved_.back());
    saved_.pop_back();
    for (auto& [slot, flow] : assigned) std::swap(flow, variables_[slot]);
    return assigned;
}

void FlowReader::merge(const Saved& a, const Saved& b) {
    for (auto [slot, flow] : a) {
        flow.join(b.contains(slot) ? b.at(slot) : variables_[slot]);
        store(slot, std::move(flow));
    }
    for (auto [slot, flow] : b) {
        flow.join(variables_[slot]);
        store(slot, std::move(flow));
    }
}

}  // namespace montmort::compile
