// The private module `montmort._engine`. _engine.pyi describes it.
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <sstream>

#include "answer/catalogue.hpp"
#include "answer/facade/model_text.hpp"
#include "answer/tasks/sweep.hpp"
#include "cli/output_file.hpp"
#include "cli/program.hpp"
#include "render/errors.hpp"
#include "render/json.hpp"
#include "results.hpp"
#include "running.hpp"
#include "syntax/decode.hpp"

namespace montmort::python {
namespace {

namespace nb = nanobind;
using answer::Command;
using answer::LoadedModel;
using Texts = std::vector<std::string>;

struct Call {
    Command command;
    answer::Options options;
};

// A pointer, since work that is given up may outlast the Python object.
template <class T>
struct Held {
    std::shared_ptr<T> pointer;
};

struct Sweeping {
    LoadedModel model;
    Call call;
    std::unique_ptr<answer::Sweep> sweep;
};

struct Bytes {
    std::string text;
};

std::string text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

nb::object to_python(const Bytes& bytes) { return nb::bytes(bytes.text.data(), bytes.text.size()); }
nb::object to_python(const Texts& texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(nb::bytes(text.data(), text.size()));
    return list;
}
nb::object to_python(const auto& value) { return nb::cast(value); }

template <class Work>
Running* start(const Limits& limits, Work work) {
    return new Running(limits, [work = std::move(work)](Monitor& monitor, const answer::RowListener& listener) {
        return Running::Delivery([found = work(monitor, listener)] { return to_python(found); });
    });
}

// For work that no limit is about.
template <class Work>
Running* start(Work work) {
    return start({}, [work = std::move(work)](Monitor&, const answer::RowListener&) { return work(); });
}

Held<Result> held(Result result) { return {std::make_shared<Result>(std::move(result))}; }

Command command_named(const std::string& name) {
    for (const Command command : answer::all_commands)
        if (answer::name_of(command) == name) return command;
    throw nb::value_error("there is no such command");
}

// Where and how the command prints is no option here, since a result has methods for that.
bool is_about_printing(const answer::Option& option) {
    answer::Options options;
    if (option.placeholder.empty()) option.apply(options, "");
    return options.format != answer::Format::text || option.name == "output";
}

std::map<std::string, std::string> option_kinds(const std::string& command) {
    std::map<std::string, std::string> kinds;
    for (const answer::Option& option : answer::option_table())
        if (option.serves(command_named(command)) && !is_about_printing(option))
            kinds.emplace(option.name, option.placeholder.empty() ? "flag" : option.repeats ? "list" : "value");
    return kinds;
}

Call make_call(const std::string& name, const Texts& settings,
               const std::vector<std::pair<std::string, std::string>>& options) {
    const Command command = command_named(name);
    Call call{command, answer::default_options(command)};
    for (const auto& [option, value] : options) answer::set_option(call.options, command, option, value);
    for (const std::string& setting : settings) answer::add_setting(call.options, setting);
    call.options.format = answer::Format::json;
    answer::finish_options(call.options, command);
    return call;
}

void raise_error(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object raised = nb::module_::import_("montmort._errors")
                                      .attr("from_engine")(render::error_json(error), render::error_text(error, {}));
        PyErr_SetObject(raised.type().ptr(), raised.ptr());
    }
}

void add_models(nb::module_& module) {
    nb::class_<LoadedModel>(module, "Model")
        .def("has_name", answer::has_name)
        .def("packed", [](const LoadedModel& model) { return to_python(Bytes{answer::pack_model(model)}); });
    module.def("load", [](const nb::bytes& name, const nb::bytes& properties) {
        return start([name = text_of(name), properties = text_of(properties)] {
            return answer::load(name, catalogue_files(), properties);
        });
    });
    module.def("load_text", [](const std::string& name, const std::string& entry, const std::string& text) {
        return start([=] {
            const SourceFile checked = syntax::decode_source("the function with the values that it uses", text);
            return answer::load(answer::ModelText{name, entry, {{name, checked.text}}});
        });
    });
    module.def("unpack", [](const nb::bytes& packed) {
        return start([bytes = text_of(packed)] { return answer::unpack_model(bytes); });
    });
    module.def("refuse", [](const std::string& message, const std::string& advice, const std::string& file, int line,
                            int column, int width, const std::string& source_line) {
        Error error(Fault::model, message, advice);
        error.where = {file, line, column, width, source_line};
        throw Error(error);
    });
}

void add_calls(nb::module_& module) {
    nb::class_<Call>(module, "Call").def(nb::new_(&make_call));
    nb::class_<Held<Result>>(module, "Result")
        .def("document", [](const Held<Result>& result, const std::string& format) {
            return start([=] { return document(*result.pointer, format); });
        });
    module.def("option_kinds", option_kinds);
    module.def("is_range", [](const std::string& text) { return answer::is_range(text); });
    module.def("ask", [](const LoadedModel& model, const Call& call) {
        return start(call.options.limits, [=](Monitor& monitor, const answer::RowListener& listener) {
            return held(ask(call.command, model, call.options, listener, monitor));
        });
    });
    module.def("guess_terms", [](const std::string& text, const Call& call) {
        return start(call.options.limits, [text, options = call.options](Monitor& monitor, const answer::RowListener&) {
            const answer::GuessRequest& wish = options.guess;
            std::istringstream given(text);
            const answer::TermFile terms = wish.terms == "-"
                                               ? answer::read_terms(given, "the terms", wish.offset, monitor)
                                               : answer::read_terms(wish.terms, wish.offset, monitor);
            return held({options, answer::guess(terms, options.request, wish, monitor)});
        });
    });
}

Held<Sweeping> make_sweep(const LoadedModel& model, const Call& call) {
    const auto own = std::make_shared<Sweeping>(Sweeping{model, call});
    const auto begin = call.command == Command::table ? answer::sweep_table : answer::sweep_simulation;
    own->sweep = begin(own->model, own->call.options.request);
    return {own};
}

void add_sweeps(nb::module_& module) {
    using Own = const Held<Sweeping>&;
    nb::class_<Held<Sweeping>>(module, "Sweep")
        .def(nb::new_(&make_sweep))
        .def("next_round",
             [](Own own) {
                 return start(own.pointer->call.options.limits, [=](Monitor& monitor, const answer::RowListener&) {
                     return own.pointer->sweep->next_round(monitor);
                 });
             })
        .def("take",
             [](Own own, const nb::bytes& reply) {
                 own.pointer->sweep->take({reply.c_str(), reply.size()});
             })
        .def("lose",
             [](Own own, const std::string& message, const std::string& advice) {
                 own.pointer->sweep->lose({Fault::limit, message, advice});
             })
        .def("result", [](Own own) {
            return start({}, [=](Monitor& monitor, const answer::RowListener&) {
                const auto whole = [&](auto found) { return held({own.pointer->call.options, std::move(found)}); };
                return std::visit(whole, own.pointer->sweep->result(monitor));
            });
        });
    module.def("do_task", [](const LoadedModel& model, const Call& call, const nb::bytes& task) {
        return start(call.options.limits, [=, task = text_of(task)](Monitor& monitor, const answer::RowListener&) {
            const auto work = call.command == Command::table ? answer::solve_rows : answer::play_task;
            return Bytes{work(model, call.options.request, task, monitor)};
        });
    });
}

void define(nb::module_& module) {
    // A thread that is still waiting when the program ends has leaked nothing.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(raise_error);
    module.attr("version") = MONTMORT_VERSION;
    module.def("outlast_jobs", outlast_jobs);
    module.def("save_file", [](const nb::bytes& path, const std::string& text) {
        const std::string name = text_of(path);
        const nb::gil_scoped_release released;
        return cli::save_file(name, text);
    });
    module.def("run_program", [](const std::vector<nb::bytes>& arguments) {
        Texts words;
        std::ranges::transform(arguments, std::back_inserter(words), text_of);
        cli::run_program(words);
    });
    nb::class_<Running>(module, "Job")
        .def("fileno", &Running::descriptor)
        .def("has_ended", &Running::has_ended)
        .def("take", &Running::take)
        .def("cancel", [](Running& running) { running.job().cancel(); })
        .def("status", [](Running& running) { return running.job().status(); });
    add_models(module);
    add_calls(module);
    add_sweeps(module);
}

}  // namespace
}  // namespace montmort::python

NB_MODULE(_engine, module) { montmort::python::define(module); }
