#include "machine/values/outcome.hpp"

#include "machine/values/abstract.hpp"
#include "machine/values/instances.hpp"
#include "machine/values/operators.hpp"
#include "machine/values/text.hpp"
#include "machine/values/totals.hpp"
#include "machine/values/tracer.hpp"

namespace montmort::machine {
namespace {

void read_score(Runtime& runtime, Value value, Ending& ending) {
    value = typed(runtime, value);
    ending.is_number = is_plain_number(value);
    const Type outer = ending.is_number ? Type::integer : type_of(value);
    if ((outer == Type::tuple || outer == Type::dict) && !items_of(value).empty())
        value = typed(runtime, items_of(value)[outer == Type::dict ? 1 : 0]);
    else if (outer == Type::instance && !items_of(value).empty() &&
             !class_attribute(own_class(value), "__dataclass_fields__").is_unbound())
        value = typed(runtime, items_of(value)[1]);
    value = plain_value(value);

    ending.kind = ScoreKind::verdict;
    ending.score = Value::small(0);
    if (value.raw_type() == Type::deferred) need_concrete(value);
    if (is_plain_number(value)) {
        ending.kind = ScoreKind::number;
        ending.score = value;
    } else if (value.raw_type() == Type::boolean) {
        ending.score = Value::small(static_cast<int64_t>(value.payload()));
    } else if (value.raw_type() == Type::player) {
        ending.score = Value::small(value.payload() % 2 == 0 ? 1 : -1);
    } else if (!value.is_none()) {
        ending.kind = ScoreKind::none;
    }
}

}  // namespace

Value typed(const Runtime& runtime, Value value) {
    if (value.raw_type() == Type::erased) throw demand_for(runtime, value, Level::tally);
    if (value.is_unread() || value.raw_type() == Type::pooled) need_concrete(value);
    if (is_total(value) && (*runtime.totals)[value].is_untyped) need_concrete(value);
    return value;
}

bool is_plain_number(Value value) {
    const Type type = value.raw_type();
    return (type >= Type::tally && type <= Type::deferred) || (is_number(type) && type != Type::boolean);
}

void read_ending(Runtime& runtime, Reading reading, Value value, Ending& ending) {
    if (reading == Reading::truth) {
        // A branch on the answer itself would be mispredicted in every other simulated play.
        const bool holds = value.raw_type() == Type::boolean ? value.payload() != 0 : truth(runtime, value);
        ending.kind = ScoreKind::verdict;
        ending.score = Value::small(holds ? 1 : 0);
        return;
    }
    if (reading == Reading::whole) {
        ending.whole = value;
        if (tracer_of(runtime) != nullptr) return;  // an enclosure has no text
        ending.text = show(runtime, value);
    }
    read_score(runtime, value, ending);
    // Verdicts are few, and a game's value may tell the chance of each.
    if (reading == Reading::score && runtime.chance.choosing == Choosing::openly) {
        const bool is_verdict =
            value.raw_type() == Type::boolean || value.raw_type() == Type::player || value.is_none();
        ending.text = is_verdict ? show(runtime, value) : "";
    }
}

}  // namespace montmort::machine
