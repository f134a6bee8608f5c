// What the library's functions and methods do with what they are given.
#include "compile/python_names.hpp"
#include "compile/script/flow.hpp"
#include "compile/script/loops.hpp"
#include "compile/script/walk.hpp"

namespace montmort::compile {
namespace {

// Each changes its receiver or its first argument.
constexpr std::string_view adding_one =
    "add append appendleft heappush insert insort insort_left insort_right setdefault";
constexpr std::string_view adding_all =
    "difference_update extend extendleft intersection_update subtract symmetric_difference_update update";
constexpr std::string_view taking = "clear discard heappop pop popitem popleft remove";
constexpr std::string_view keeping_length = "fill heapify heappushpop heapreplace reverse rotate sort";

// What each gives.
constexpr std::string_view an_item =
    "field get getattr heappop heappushpop heapreplace max min next pop popleft reduce setdefault";
constexpr std::string_view a_scalar = "Fraction all any bool count fmean format fsum index join mean pow prod str sum";
constexpr std::string_view as_many = "array enumerate items iter keys list reversed sorted tqdm tuple values zip";
constexpr std::string_view a_mapping = "Counter OrderedDict defaultdict dict fromkeys";
constexpr std::string_view an_iterator = "enumerate filter iter map reversed zip";
constexpr std::string_view tuples = "enumerate items most_common popitem zip";

}  // namespace

bool FlowReader::is_changing(std::string_view word) {
    return is_among(word, adding_one) || is_among(word, adding_all) || is_among(word, taking) ||
           is_among(word, keeping_length);
}

// As a value.
Flow FlowReader::library_function(const Expr& naming, const std::string& name, const Flow& receiver) {
    const uint32_t id = object(&naming, Use::function);
    objects_[id].naming = &naming;
    objects_[id].name = name;
    objects_[id].receiver = receiver;
    return {.objects = {id}};
}

Flow FlowReader::call_library_function(Object& function, const Arguments& arguments, const Expr& site) {
    // A container may hold its own method.
    if (std::exchange(function.is_running, true)) return {};
    Arguments all = function.preset;
    for (const Flow& argument : arguments.positional) all.positional.push_back(argument);
    for (const auto& [name, argument] : arguments.keywords) all.keywords[name] = argument;
    all.all.join(arguments.all);
    all.are_spread |= arguments.are_spread;
    Flow result = function.name.empty()
                      ? call_objects(Flow(function.wrapped), all, site)
                      : call_library({*function.naming, function.name, function.receiver.value_or(Flow()), all});
    function.is_running = false;
    return result;
}

Flow FlowReader::draw(const LibraryCall& call) {
    const Expr& site = call.site;
    const std::string word = call.word();
    if (is_among(word, "Random SystemRandom default_rng RandomState Generator")) return {.is_generator = true};
    if (is_among(word, "seed getstate setstate PCG64")) return {};
    if (word == "shuffle") {
        put(call.arguments.all, "", {.is_drawn = true});
        mix_places(call.arguments.all);
        if (call.arguments.all.objects.empty() && site.children.size() > 1)
            assign(site[1], holding(&site, {.is_drawn = true}));
        ++draws_;
        return {};
    }
    Flow drawn = items_of(iterable(call.arguments.all, site));
    drawn = {.is_drawn = true, .objects = word == "choice" ? drawn.objects : holding(&site, drawn).objects};
    if (!is_among(word, "choice choices sample permutation")) drawn.objects.clear();
    if (const std::optional<TrialLoop> trials = as_trial_loop(model_, *scope_, site))
        drawn.is_results = repeat(trials, count_of(*trials), nullptr, [&] { ++draws_; }).may_be_trials;
    ++draws_;
    return drawn;
}

// For the functions that deal in objects and functions themselves.
std::optional<Flow> FlowReader::reflect(const LibraryCall& call) {
    const std::string word = call.word();
    const std::vector<Flow>& given = call.arguments.positional;
    if (is_among(word, "copy deepcopy")) return copy_of(given.empty() ? call.receiver : given[0], call.site);
    if (given.empty()) return std::nullopt;
    if (word == "type") return classes_of(given[0]);
    if (word == "partial") {
        Flow made = library_function(call.site, "");
        Object& partial = objects_[*made.objects.begin()];
        partial.wrapped = given[0];
        partial.preset = {.keywords = call.arguments.keywords, .are_spread = call.arguments.are_spread};
        for (size_t i = 1; i < given.size(); ++i) partial.preset.add(given[i]);
        for (const auto& [name, argument] : call.arguments.keywords) partial.preset.all.join(argument);
        return made;
    }
    const bool has_name = call.site.children.size() > 2 && call.site[2].kind == ExprKind::string;
    if (word == "getattr" && has_name && given.size() == 2) return attribute(given[0], call.site[2].text, call.site);
    if (word != "setattr" || given.size() != 3) return std::nullopt;
    Flow assigned = given[2];
    assigned.is_drawn |= given[1].is_drawn;
    set_attribute(given[0], has_name ? call.site[2].text : any_name, assigned, call.site);
    return Flow();
}

// `keys` are what its callbacks gave.
void FlowReader::change(const LibraryCall& call, const Flow& keys) {
    const std::string word = call.word();
    const std::vector<Flow>& positional = call.arguments.positional;
    const size_t skipped = word != call.name && !positional.empty() ? 1 : 0;
    const Flow& owner = skipped > 0 ? positional[0] : call.receiver;
    Flow given{.is_drawn = is_drawn(keys)};
    for (size_t i = skipped; i < positional.size(); ++i) given.join(positional[i]);
    for (const auto& [name, argument] : call.arguments.keywords) given.is_drawn |= is_drawn(argument);

    if (is_among(word, adding_all))
        put(owner, "", items_of(given));
    else
        put(owner, "", is_among(word, taking) ? Flow{.is_drawn = is_drawn(given)} : given);
    if (!is_among(word, "append extend")) mix_places(owner);
    if (is_among(word, keeping_length)) return;
    // A key or a member may be there already, or be missing.
    const bool may_do_nothing = is_among(word, "add discard setdefault subtract") || word.ends_with("update") ||
                                (word == "pop" && positional.size() > skipped + 1);
    if (is_controlled() || owner.is_drawn || (may_do_nothing && is_drawn(given)) ||
        (is_among(word, adding_all) && length_of(given).is_drawn))
        draw_length(owner);
}

Flow FlowReader::call_library(const LibraryCall& call) {
    if (call.name.starts_with("random.") || call.name.starts_with("numpy.random.") || call.receiver.is_generator)
        return draw(call);
    if (std::optional<Flow> result = reflect(call)) return *result;
    const std::string word = call.word();
    const Arguments& arguments = call.arguments;
    const Flow& first = arguments.positional.empty() ? call.receiver : arguments.positional[0];
    if (!arguments.positional.empty() && is_results(first)) script_.calls_on_results.insert(&call.site);
    script_.divides |= is_among(word, "mean fmean average");
    Flow own = call.name.starts_with("builtins.") ? special(first, word, {}, call.site) : Flow();
    if (word == "len") return {.is_drawn = own.is_drawn || length_of(first).is_drawn};

    Flow all = is_changing(word) && !is_among(word, adding_all) ? arguments.all : iterable(arguments.all, call.site);
    all.join(call.receiver);
    Flow functions;
    for (const uint32_t id : arguments.all.objects)
        if (objects_[id].is_function() && word != "isinstance") functions.objects.insert(id);
    Flow returned;
    if (const Flow items = items_of(all); !functions.objects.empty())
        under(length_of(all), [&] { returned = call_objects(functions, Arguments::of(items), call.site); });
    else if (word == "sum")
        returned = special_operator(syntax::Op::add, items, items, call.site);
    if (is_changing(word) && !call.name.starts_with("numpy.")) change(call, returned);
    if (is_among(word, "next islice") && (is_controlled() || all.is_drawn)) advance_by_chance(first);

    Flow items = items_of(all);
    // Taking the next card of a shuffled deck is a draw.
    if (is_among(word, "pop popleft next") && items.is_drawn && !loops_.empty()) ++draws_;
    items.join(returned);
    Flow result = result_of(call, all, std::move(items));
    result.join(own);
    return result;
}

// `all` are its arguments and receiver, and `items` what they hold or its callbacks give.
Flow FlowReader::result_of(const LibraryCall& call, const Flow& all, Flow items) {
    using Kind = Object::Kind;
    const std::string word = call.word();
    const std::vector<Flow>& positional = call.arguments.positional;
    const Flow& first = positional.empty() ? call.receiver : positional[0];
    if (is_among(word, "range xrange trange arange int float round abs")) {
        Flow number = all;
        number.is_drawn = is_drawn(all);
        number.objects = word == "arange" ? holding(&call.site, {}, Kind::array).objects : std::set<uint32_t>();
        return number;
    }
    if (word == "tqdm" && first.objects.empty()) return first;
    // These give or keep an argument itself, such as a default.
    if (is_among(word, an_item) || is_among(word, "dict fromkeys repeat")) {
        const bool takes_first = word == "repeat" || (is_among(word, "max min") && positional.size() > 1);
        for (size_t i = takes_first ? 0 : 1; i < positional.size(); ++i)
            items.objects.insert(positional[i].objects.begin(), positional[i].objects.end());
        for (const auto& [name, argument] : call.arguments.keywords)
            if (name == "default" || word == "dict")
                items.objects.insert(argument.objects.begin(), argument.objects.end());
    }
    const bool is_itertools = call.name.starts_with("itertools.");
    if ((is_among(word, tuples) || is_itertools) && !items.objects.empty())
        items.join(holding(&call.site, items, Kind::other, Use::tuple));

    const bool is_scalar =
        items.objects.empty() && !is_itertools && (is_among(word, a_scalar) || call.name.starts_with("math."));
    Kind kind = Kind::other;
    if (is_among(word, a_mapping)) kind = word == "defaultdict" ? Kind::defaultdict : Kind::mapping;
    if (is_among(word, an_iterator) || is_itertools) kind = Kind::iterator;
    if (call.name.starts_with("numpy.")) kind = Kind::array;
    Flow result;
    if (is_among(word, an_item)) {
        result = items;
    } else if (!is_scalar) {
        result = holding(&call.site, items, kind);
        objects_[*result.objects.begin()].is_open = is_among(word, "Counter defaultdict dict");
    }
    // A copy of a list has drawn items, but its length is as fixed as it was.
    result.is_drawn |= is_among(word, as_many) ? length_of(all).is_drawn : is_drawn(all) || is_drawn(items);
    if (is_among(word, "iter list") && first.objects.empty()) result.join(first);
    result.is_results = is_results(all) && !is_among(word, "mean fmean average");
    return result;
}

}  // namespace montmort::compile
