#include "ask/flags.hpp"

#include "support/text.hpp"

namespace oddsmith {
namespace {

[[noreturn]] void refuse_extra(const CLI::App& app, const std::string& extra) {
    std::vector<std::string> names;
    if (app.get_subcommands().empty()) {
        for (const CLI::App* command : app.get_subcommands({}))
            names.push_back(command->get_name());
        if (extra.starts_with('-'))
            throw InputError("the command comes before its flags",
                             "the commands are " + list_in_words(names));
        throw InputError("there is no command '" + extra + "'",
                         suggest_among(extra, names, "commands"));
    }
    const CLI::App& command = *app.get_subcommands()[0];
    if (!extra.starts_with('-'))
        throw InputError("did not expect '" + extra + "'",
                         extra.ends_with(".csv") || extra.ends_with(".json")
                             ? "to write a file, use -o FILE"
                             : "put quotes around an expression that has spaces");
    for (const CLI::Option* option : command.get_options())
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    const std::string flag = extra.substr(0, extra.find('='));
    const std::string near =
        flag.starts_with("--maximi") ? "aiming high is the default" : did_you_mean(flag, names);
    throw InputError(command.get_name() + " has no flag " + flag,
                     near.empty() ? "--help lists the flags" : near);
}

}  // namespace

CLI::Option* add_value(CLI::App& command, const std::string& flag, const std::string& placeholder,
                       const std::string& help, const Take& take) {
    return command.add_option_function<std::string>(flag, take, help)->type_name(placeholder);
}

void add_repeatable(CLI::App& command, const std::string& flag, const std::string& placeholder,
                    const std::string& help, const Take& take) {
    add_value(command, flag, placeholder, help, take)->trigger_on_parse();
}

CLI::Option* add_text(CLI::App& command, const std::string& flag, const std::string& placeholder,
                      const std::string& help, std::optional<std::string>& into) {
    return command.add_option(flag, into, help)->type_name(placeholder);
}

CLI::Option* add_exactness(CLI::App& command, Precision& precision, TextOptions& text) {
    const auto insist = [&precision, &text] {
        precision = Precision::exact;
        text.long_fractions = true;
    };
    const auto settle = [&precision] { precision = Precision::bounds; };
    CLI::Option* const exact =
        command.add_flag_callback("--exact", insist, "Find fractions, whatever they cost");
    command.add_flag_callback("--bounds", settle, "Settle for narrow proved bounds")
        ->excludes(exact);
    return exact;
}

void add_formats(CLI::App& command, Invocation& asked, const std::string& csv_help) {
    CLI::Option* const json =
        command.add_flag_callback("--json", [&] { asked.format = Format::json; }, "Answer in JSON");
    command.add_flag_callback(
               "--csv", [&] { asked.format = Format::csv; }, csv_help)
        ->excludes(json);
    add_text(command, "-o,--output", "FILE", "Write the answer to a file", asked.output);
}

void add_resources(CLI::App& command, Invocation& asked) {
    Resources& resources = asked.resources;
    add_value(command, "--threads", "N", "How many threads to use (default: one for each core)",
              [&](const std::string& text) {
                  resources.threads = static_cast<unsigned>(
                      std::min<std::uint64_t>(count_in("--threads", text, 1), limits::threads));
              });
    add_value(command, "--time-limit", "S", "Give up after so many seconds",
              [&](const std::string& text) { resources.time_limit = seconds_in(text); });
    add_value(command, "--memory-limit", "SIZE",
              "Give up past this much memory, such as 500M or 4G",
              [&](const std::string& text) { resources.memory_limit = bytes_in(text); });
}

void add_page(CLI::App& command, Invocation& asked) {
    add_text(command, "--html", "FILE", "Write a report as one web page", asked.html);
}

void add_tables(CLI::App& command, Invocation& asked) {
    command.add_flag("--all", asked.text.whole_tables, "Print every row of each table");
    add_page(command, asked);
}

void add_charts(CLI::App& command, Invocation& asked) {
    add_text(command, "--svg", "FILE", "Draw the charts in a file", asked.svg);
}

Term term_of(const CLI::App& command) {
    Term term{.name = command.get_name(), .help = command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional() && term.placeholder.empty())
            term.placeholder = option->get_name();
        if (option->get_group().empty()) continue;
        for (const std::string& name : option->get_lnames())
            term.flags.push_back(
                {"--" + name, option->get_items_expected_max() == 0 ? "" : option->get_type_name(),
                 option->get_description()});
    }
    for (const CLI::App* inner : command.get_subcommands({}))
        term.commands.push_back(term_of(*inner));
    return term;
}

std::optional<std::string> parse(CLI::App& app, std::vector<std::string> arguments) {
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForVersion& version) {
        return version.what() + std::string("\n");
    } catch (const CLI::CallForHelp&) {
        return app.help();
    } catch (const CLI::ExtrasError&) {
        refuse_extra(app, app.remaining(true).at(0));
    } catch (const CLI::ParseError& error) {
        throw InputError(error.what(), "--help lists the flags");
    }
    return app.get_subcommands().empty() ? std::optional(app.help()) : std::nullopt;
}

}  // namespace oddsmith
