#include "render/catalogue.hpp"

#include <algorithm>

#include "render/json_values.hpp"

namespace montmort::render {

std::string catalogue_text(std::span<const answer::Example> examples, const Style& style) {
    size_t longest = 0;
    for (const answer::Example& example : examples) longest = std::max(longest, width_of(example.name));
    std::string text;
    const std::string* topic = nullptr;
    for (const answer::Example& example : examples) {
        if (topic == nullptr || *topic != example.topic)
            text += (topic == nullptr ? "" : "\n") + painted(example.topic, Ink::strong, style) + "\n";
        topic = &example.topic;
        text += "  " + example.name + std::string(longest + 2 - width_of(example.name), ' ') +
                wrapped(example.summary, longest + 4) + "\n";
    }
    return text + "\n" + aside("`montmort examples NAME` prints a model, with commands to try.", style);
}

std::string catalogue_json(std::span<const answer::Example> examples) {
    Json json = document();
    json["models"] = Json::array();
    for (const answer::Example& example : examples)
        json["models"].push_back({{"name", example.name},
                                  {"summary", example.summary},
                                  {"topic", example.topic},
                                  {"source", std::string(example.source)}});
    return written(json);
}

}  // namespace montmort::render
