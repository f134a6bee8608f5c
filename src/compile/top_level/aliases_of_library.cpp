// What the functions and methods of libraries do to their arguments. A statement that is not run is not refused either,
// so this must know of those that Montmort lacks too.

#include "compile/emit/special_names.hpp"
#include "compile/numpy_calls.hpp"
#include "compile/python_names.hpp"
#include "compile/top_level/aliases.hpp"

namespace montmort::compile {
namespace {

// Their functions change no argument and give a new value, but for the words below. Any other module's may do anything.
constexpr std::string_view familiar_modules =
    "IPython PIL abc argparse bisect builtins cProfile cmath collections concurrent copy csv dataclasses datetime "
    "decimal doctest enum fractions functools heapq io ipywidgets itertools joblib json math matplotlib montmort "
    "mpmath multiprocessing networkx numba numpy operator os pandas pathlib pickle prettytable random re scipy sklearn "
    "statistics statsmodels string sympy sys textwrap timeit tqdm typing unittest";

// The last word of a name decides.
constexpr std::string_view changing =
    "shuffle heapify heappush heappop heappushpop heapreplace _heapify_max _heappop_max insort insort_left "
    "insort_right append appendleft extend extendleft insert pop popleft popitem remove discard clear sort reverse "
    "rotate add update subtract setdefault move_to_end difference_update intersection_update "
    "symmetric_difference_update __init__ __setitem__ __delitem__ __next__ send fill put partition resize itemset "
    "setfield byteswap setitem delitem iadd iconcat isub imul itruediv ifloordiv imod ipow iand ior ixor";
// numpy's `sort`, `append` and the like make new arrays.
constexpr std::string_view changing_in_numpy = "shuffle at put put_along_axis putmask place copyto fill_diagonal";
constexpr std::string_view scalar =
    "len abs all any bin bool chr ord divmod float int isinstance pow range round str repr format hex oct randint "
    "randrange random uniform getrandbits gauss seed Fraction players count index join bisect bisect_left bisect_right";
constexpr std::string_view selecting =
    "choice choose maximize minimize max min next sum prod reduce get pop popleft setdefault heappop heappushpop "
    "heapreplace getitem __getitem__ median median_low median_high mode cast";
constexpr std::string_view copying =
    "list tuple set frozenset sorted dict copy Counter deque defaultdict sample choices keys values union intersection "
    "difference symmetric_difference nsmallest nlargest split array";
constexpr std::string_view viewing =
    "ChainMap __array__ asanyarray asarray asarray_chkfinite ascontiguousarray asfortranarray asmatrix atleast_1d "
    "atleast_2d atleast_3d broadcast_to conj conjugate diff expand_dims flip fliplr flipud float64 from_dlpack "
    "frombuffer getfield int64 intp long longlong memoryview moveaxis permute_dims polyder polyint ravel real "
    "real_if_close require reshape rollaxis squeeze swapaxes transpose trim_zeros view";
constexpr std::string_view lazy = "iter map filter zip enumerate reversed elements merge from_iterable";
constexpr std::string_view calling_back =
    "map filter sorted sort min max reduce iter defaultdict nsmallest nlargest merge bisect bisect_left bisect_right "
    "insort insort_left insort_right";
constexpr std::string_view wrapping = "cache lru_cache wraps endless parity tqdm";
constexpr std::string_view describing =
    "property cached_property staticmethod classmethod abstractmethod setter getter deleter";
// Of any module.
constexpr std::string_view showing = "display dump dumps log plot pprint print save show write";

bool is_changing_word(const std::string& word) { return is_among(word, changing) || is_in_place_name(word); }

// The name of a method has no module.
bool is_unfamiliar(const std::string& name, const std::string& word) {
    return name == "operator.methodcaller" ||
           (name != word && !is_among(name.substr(0, name.find('.')), familiar_modules) && !is_among(word, showing));
}

}  // namespace

Aliases::Place Aliases::library_function(const std::string& name, bool is_known) {
    const auto [found, is_new] = library_.emplace(name, nothing);
    if (!is_new) return found->second;
    const Id id = object();
    objects_[id].is_library = true;
    objects_[id].on_call = [this, name, is_known](const Call& call) { library_call(name, is_known, call); };
    return found->second = place_of(id);
}

Aliases::Place Aliases::attribute(Place receiver, const std::string& name) {
    const bool is_known = name == "items" || is_changing_word(name) || is_among(name, scalar) ||
                          is_among(name, selecting) || is_among(name, copying);
    const Id method = object();
    flow(receiver, objects_[method].holds);
    objects_[method].is_library = true;
    objects_[method].on_call = [this, receiver, name, is_known](const Call& call) {
        // `list.append(items, x)` and `generator.shuffle(items)` act on their first argument.
        if (name == "shuffle") return library_call(name, true, call);
        Call bound = call;
        bound.positional.insert(bound.positional.begin(), receiver);
        if (name.empty()) change(call.unit, receiver, arguments(call));
        each(receiver, [this, name, call](Id id) {
            if (objects_[id].is_library && is_changing_word(name)) library_call(name, true, call);
            if (objects_[id].is_unfamiliar && !is_among(name, showing)) objects_[id].on_call(call);
        });
        library_call(name, is_known, bound);
    };
    const Place result = place_of(method);
    // A field of a record. One may share its name with a method, but a list's items are not its methods.
    each(items(receiver), [this, result, is_known](Id id) {
        if (!is_known || !objects_[id].on_call) add(result, id);
    });
    return result;
}

Aliases::Id Aliases::partial(Place functions, Place preset) {
    const Id made = object();
    flow(either(functions, preset), objects_[made].holds);
    Call inner{.unit = unit(), .spread = place(), .result = place(), .is_callback = true};
    flow(preset, inner.spread);
    call(functions, inner);
    objects_[made].on_call = [this, inner](const Call& call) {
        call.unit->runs.insert(inner.unit);
        flow(arguments(call), inner.spread);
        flow(inner.result, call.result);
    };
    return made;
}

// What it gives is no better known.
void Aliases::unfamiliar_call(const Call& call) {
    const Place given = arguments(call);
    const Place reached = either(given, deep_items(given));
    change(call.unit, reached, reached);
    flow(reached, call.result);
    if (call.is_callback) return;
    this->call(reached, {.unit = call.unit, .spread = reached, .result = call.result, .is_callback = true});
    const Id made = object();
    add(call.result, made);
    flow(reached, objects_[made].items);
    objects_[made].is_unfamiliar = true;
    objects_[made].on_call = [this](Call inner) {
        inner.is_callback = true;
        unfamiliar_call(inner);
    };
}

void Aliases::heed_options(const std::string& name, const Call& call, Place first) {
    for (const auto& [keyword, value] : call.keywords) {
        const Written written = written_by_option(keyword);
        if (written == Written::its_value) change(call.unit, either(value, items(value)));
        if (written == Written::first_argument) change(call.unit, first);
        if (keyword == "copy") flow(first, call.result);
        if (keyword == "copy" && name == "numpy.nan_to_num") change(call.unit, first);
    }
}

void Aliases::library_call(const std::string& name, bool is_known, const Call& call) {
    const std::string word = name.substr(name.rfind('.') + 1);
    if (name == "builtins.print") return void(operate(call.unit, has_classes_ ? arguments(call) : nothing));
    if (!is_known && is_unfamiliar(name, word)) return unfamiliar_call(call);
    call.unit->observes |= name == "montmort.observe";
    // A method may be a generator's.
    call.unit->may_draw |= name == word || name.find("random.") != std::string::npos || name.starts_with("montmort.");
    call.unit->changes_anything |= is_among(name, "builtins.exec builtins.globals");

    const Place rest = arguments(call, 1);
    const Place first = call.positional.empty() ? rest : call.positional[0];
    const Place all = either(first, rest);
    reflect(word, call, first, rest);
    heed_options(name, call, first);
    // `type(x).sort(x)` acts on its argument, and `itemgetter(0)(x)` hands out a part of it.
    if (name == "builtins.type") flow(library_function("builtins.object", true), call.result);
    // A call of such a part is not known, so that it makes no more of them.
    if (name.empty() && is_known && !call.is_callback)
        flow(either(deep_items(first), read_attribute(call.unit, first, {})), call.result);
    if (is_among(word, describing)) return flow(all, call.result);
    if (is_among(word, wrapping)) {
        flow(all, call.result);
        return flow(library_function("cache", true), call.result);
    }

    if (word == "partial") {
        if (!call.is_callback) add(call.result, partial(first, rest));
        return;
    }

    const bool is_lazy = name.starts_with("itertools.") || is_among(word, lazy);
    Unit* step = unit();
    call.unit->runs.insert(step);
    const Place inner = place();
    flow(deep_items(all), inner);
    const Place given = operate(step, all);
    if (given != nothing) flow(either(given, deep_items(given)), inner);
    if (is_among(word, "abs round divmod pow iter reversed copy")) flow(given, call.result);
    iterate(step, is_lazy ? either(all, inner) : all);
    if (!call.is_callback && (!is_known || name.starts_with("itertools.") || is_among(word, calling_back)))
        this->call(all, {.unit = step, .spread = either(inner, rest), .result = inner, .is_callback = true});
    if (is_among(word, viewing)) flow(first, call.result);
    const bool changes = name.starts_with("numpy.") ? is_among(word, changing_in_numpy) : is_changing_word(word);
    if (changes) change(call.unit, first, either(rest, deep_items(rest)));
    if (is_among(word, selecting)) {
        flow(either(inner, rest), call.result);
        if (call.positional.size() > 1 && is_among(word, "min max")) flow(first, call.result);
        return;
    }
    if (!is_lazy && (name.starts_with("math.") || is_among(word, scalar) || (changes && word != "popitem"))) return;

    const Id made = object();
    add(call.result, made);
    if (word == "deepcopy") flow(only(inner, true), objects_[made].items);
    objects_[made].is_namespace = is_among(name, "builtins.locals builtins.vars");
    if (word == "deepcopy" || objects_[made].is_namespace) return add(objects_[made].items, made);
    flow(either(inner, rest), objects_[made].items);
    if (is_lazy) objects_[made].on_iteration = step;
    if (word == "defaultdict") objects_[made].on_lookup = step;
    if (is_lazy || is_among(word, "keys values items")) flow(all, objects_[made].holds);
    if (is_among(word, copying)) return;
    // It may pack what it is given in tuples, as `zip` does, or keep it whole, as a record does.
    const Id tuple = object();
    add(objects_[made].items, tuple);
    flow(objects_[made].items, objects_[tuple].items);
    if (name.empty() || is_among(word, "repeat _replace")) flow(all, objects_[made].items);
}

}  // namespace montmort::compile
