#include "cli/command_line.h"

#include "cli/child_fields.h"
#include "cli/completion.h"
#include "cli/terminal.h"
#include "client/fields.h"
#include "model/amounts.h"
#include "model/limits.h"
#include "service/flags.h"

namespace batchjob::cli {
namespace {

/// CLI11 would give `--reason=` the next word for its value, even if that is `--dry-run`.
Words with_empty_values_apart(const Words& words) {
  Words apart;
  for (const std::string& word : words) {
    const bool has_empty_value = word.starts_with("--") && word.find('=') == word.size() - 1;
    apart.push_back(has_empty_value ? word.substr(0, word.size() - 1) : word);
    if (has_empty_value) apart.emplace_back();
  }
  return apart;
}

/// An unset shell variable must not widen a command, or change what it submits.
void refuse_blank(const std::string& value) {
  if (trim(value).empty()) throw CLI::ValidationError("its value is empty");
}

/// The commands and their flags.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", BATCHJOB_VERSION);
    app_.fallthrough()->require_subcommand(0, 1);
    app_.get_formatter()->column_width(34);
    app_.add_option("-n,--namespace", invocation_.namespace_flag, "Default: the context's");
    app_.add_option("--context", invocation_.context, "The kubeconfig context. Default: the current one");
    app_.add_option("--kubeconfig", invocation_.kubeconfig, "Default: KUBECONFIG, else ~/.kube/config")
        ->type_name("FILE");
    app_.add_option("--as", invocation_.impersonation.user, "Act as this user or service account")->type_name("USER");
    app_.add_option("--as-group", invocation_.impersonation.groups, "And as this group; may be repeated")
        ->allow_extra_args(false)
        ->type_name("GROUP");
    app_.add_option("--as-uid", invocation_.impersonation.uid, "And with this UID")->type_name("UID");
    app_.add_option("--request-timeout", invocation_.request_timeout, "For each request, such as 10s; 0 means none")
        ->type_name("TIME");
    add_submitting();
    add_looking();
    add_history();
    add_following();
    add_changing();
  }

  int run(Words words) {
    if (!words.empty() && words.front() == "__complete") {
      words.erase(words.begin());
      complete(app_, invocation_, words.empty() ? Words{""} : words);
      return 0;
    }
    if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
      submit_.command.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    words = with_empty_values_apart(words);
    try {
      app_.parse(Words(words.rbegin(), words.rend()));
    } catch (const CLI::Success& done) {
      return app_.exit(done);
    } catch (const CLI::ExtrasError&) {
      refuse_unknown();
    }
    if (!submit_.command.empty() && !app_.got_subcommand("submit")) {
      throw InputError("only submit takes a command after --");
    }
    if (action_) return action_();
    print(app_.help());
    return 0;
  }

 private:
  [[noreturn]] void refuse_unknown() {
    const std::string word = app_.remaining(true).at(0);
    if (app_.got_subcommand("submit") && !word.starts_with('-')) {
      throw InputError(fmt::format("put the command after two dashes: -- {} …", word));
    }
    const std::vector<CLI::App*> chosen = app_.get_subcommands();
    const std::string name = chosen.empty() ? "" : " " + chosen.front()->get_name();
    Words known;
    for (const CLI::App* owner : {&app_, chosen.empty() ? &app_ : chosen.front()}) {
      for (const CLI::Option* option :
           owner->get_options([](const CLI::Option* each) { return each->nonpositional(); })) {
        known.push_back("--" + option->get_lnames().front());
      }
    }
    if (!word.starts_with('-')) known.clear();
    if (chosen.empty()) {
      for (const CLI::App* each : app_.get_subcommands({})) known.push_back(each->get_name());
    }
    const std::string meant = client::nearest(word.substr(0, word.find('=')), known);
    throw InputError(fmt::format("kubectl batchjob{} does not take {}; {}", name, word,
                                 meant.empty() ? "see --help" : "did you mean " + meant + "?"));
  }

  CLI::App& command(const char* name, const char* description, const Words& formats, std::function<int()> action) {
    CLI::App& added = *app_.add_subcommand(name, description);
    added.callback([this, action = std::move(action)] { action_ = action; });
    if (!formats.empty()) {
      added.add_option("-o,--output", invocation_.output, "The format")->check(CLI::IsMember(formats));
    }
    return added;
  }

  CLI::App& writing_command(const char* name, const char* description, std::function<int()> action) {
    CLI::App& added = command(name, description, kDataFormats, std::move(action));
    added.add_flag("--dry-run{client}", invocation_.dry_run, "Change nothing; =server has the server check it")
        ->check(CLI::IsMember({"none", "client", "server"}));
    return added;
  }

  void add_selection(CLI::App& to) {
    to.add_option("--run-id", invocation_.run_id, "The jobs with this runId")->each(refuse_blank);
    to.add_option("-l,--selector", invocation_.selector, "The jobs with these labels")->each(refuse_blank);
    to.add_flag("--all", invocation_.all, "Every job in the namespace");
  }

  void add_selection_across_namespaces(CLI::App& to) {
    add_selection(to);
    to.add_flag("-A,--all-namespaces", invocation_.all_namespaces, "In every namespace");
  }

  /// They are named or selected.
  CLI::App& add_jobs(CLI::App& to, Words& jobs, const char* description) {
    to.add_option("JOB", jobs, description);
    add_selection(to);
    return to;
  }

  static void add_amounts(CLI::App& to, Amounts& amounts) {
    const auto amount_of = [](const char* type) {
      return [type](const std::string& given) {
        const auto plain = plain_amount(type, given);
        if (!plain) throw CLI::ValidationError(fmt::format("give {}, not {}", amount_form(type), given));
        return *plain;
      };
    };
    to.add_option("--vcpus", amounts.vcpus, "For each child; 0.25 will do")
        ->transform(amount_of("VCPU"))
        ->type_name("NUMBER");
    to.add_option("--memory", amounts.memory, "For each child, in MiB or as 8Gi")
        ->transform(amount_of("MEMORY"))
        ->type_name("SIZE");
    to.add_option("--gpus", amounts.gpus, "For each child")
        ->check(CLI::TypeValidator<unsigned>("").description(""))
        ->type_name("INT");
  }

  static void add_seconds(CLI::App& to, std::optional<uint32_t>& seconds, const char* description) {
    to.add_option("--timeout", seconds, description)->transform(service::in_seconds())->type_name("TIME");
  }

  static void add_since(CLI::App& to, std::optional<uint32_t>& seconds, const char* description) {
    to.add_option("--since", seconds, description)->transform(service::in_seconds())->type_name("TIME");
  }

  void add_skipping(CLI::App& to) {
    to.add_flag("--skip-invalid", submit_.files.skip_invalid, "Leave out the requests that cannot be converted");
  }

  void add_submitting() {
    CLI::App& to = writing_command("submit", "Submit a job, or AWS's requests from files",
                                   [this] { return submit(invocation_, submit_); });
    CLI::Option* files =
        to.add_option("-f,--filename", submit_.files.paths, "JSON or YAML, or - for standard input")->type_name("FILE");
    to.add_flag("--wait", submit_.wait, "Then wait for the jobs");
    add_skipping(to);
    to.add_option("--run-id", submit_.run_id, "Depend only on jobs with the same one")->each(refuse_blank);
    to.add_option("--label", submit_.labels, "NAME=VALUE; may be repeated")->allow_extra_args(false);
    to.add_option("--parameter", submit_.parameters, "NAME=VALUE, for Ref::NAME")->allow_extra_args(false);
    to.add_option("--share-identifier", submit_.share, "Its share of a fair-share queue");
    CLI::Option* items = to.add_option("--items", submit_.items_file,
                                       "A child for each row or line. With -f, in place of each items.configMap")
                             ->each(refuse_blank)
                             ->type_name("FILE");
    const size_t shared = to.get_options().size();
    to.add_option("NAME", submit_.name, "The job's name; its command comes after --");
    to.add_option("--image", submit_.image, "The image to run");
    to.add_option("--job-definition", submit_.definition, "NAME or NAME:REVISION, in place of --image");
    to.add_option("--job-queue,--queue", submit_.queue, "Default: none, and no limit");
    to.add_option("--array-size", submit_.array_size, "How many children")
        ->check(CLI::Range(1, kMaxArraySize).description(""))
        ->excludes(items);
    to.add_option("--matrix", submit_.matrix, "NAME=VALUE,VALUE…; repeat it for a child for each combination")
        ->allow_extra_args(false)
        ->excludes(items)
        ->excludes("--array-size");
    to.add_option("--parallelism", submit_.parallelism, "The most pods at once");
    to.add_option("--children-per-pod", submit_.children_per_pod, "Run up to this many in each pod, one after another")
        ->check(CLI::Range(size_t{1}, kMaxPackSize).description(""));
    to.add_option_function<std::string>(
          "--entrypoint", [this](const std::string& given) { submit_.entrypoint = given; },
          "The image's ENTRYPOINT: a program, a JSON list, or '' if it has none. With no command, add its CMD")
        ->needs("--children-per-pod");
    to.add_option("--depends-on", submit_.dependencies,
                  "JOB, JOB:N_TO_N, JOB:INDEX, JOB:NAME or SEQUENTIAL; may end in :FAILED or :FINISHED")
        ->allow_extra_args(false)
        ->delimiter(',');
    to.add_option("-e,--env", submit_.environment, "NAME=VALUE; may be repeated")->allow_extra_args(false);
    to.add_option("--attempts", submit_.attempts, fmt::format("For each child, from 1 to {}", kMaxAttempts))
        ->check(CLI::Range(1, kMaxAttempts).description(""));
    add_seconds(to, submit_.timeout_seconds, "For each attempt, such as 90s or 2h");
    add_amounts(to, submit_.amounts);
    const std::vector<CLI::Option*> options = to.get_options();
    for (size_t i = shared; i < options.size(); ++i) {
      options[i]->each([files, name = options[i]->get_name()](const std::string&) {
        if (files->count() > 0) throw InputError(name + " does not go with -f; put it in the file");
      });
    }
    to.footer(
        "Examples:\n  kubectl batchjob submit -f JobA.json -o json\n"
        "  kubectl batchjob submit b --image busybox:stable --array-size 3 --depends-on a:N_TO_N -- echo hello");

    CLI::App& converting = command("convert", "Turn AWS's requests into manifests, with no cluster", kDataFormats,
                                   [this] { return convert(invocation_, submit_.files); });
    converting.add_option("FILE,-f,--filename", submit_.files.paths, "JSON or YAML, or - for standard input")
        ->type_name("FILE");
    add_skipping(converting);
  }

  void add_looking() {
    CLI::App& listing =
        command("list", "List jobs", {"json", "yaml", "name", "wide"}, [this] { return list(invocation_, list_); });
    add_selection_across_namespaces(listing);
    listing.add_option("--job-queue,--queue", list_.queue, "Only jobs in this queue");
    listing.add_option("--share-identifier", list_.share, "Only jobs of this share");
    listing.add_flag("--runs", list_.runs, "A row for each runId");
    listing.add_flag("-w,--watch", list_.watch, "Then print each row again when it changes");
    listing.add_option("--phase", list_.phase, "Only jobs in this phase")
        ->transform(CLI::IsMember(Words(kPhaseNames.begin(), kPhaseNames.end()), CLI::ignore_case));
    add_since(listing, list_.since_seconds, "Leave out the jobs that ended longer ago than this, such as 24h");

    add_jobs(command("describe", "Show a job's children, failures and prerequisites", kDataFormats,
                     [this] { return describe(invocation_, words_); }),
             words_, "JOB, JOB:INDEX, JOB:NAME or JOB#NODE");

    CLI::App& drawing = command("graph", "Draw the dependency graph with its progress", {"text", "mermaid", "dot"},
                                [this] { return graph(invocation_, words_); });
    add_selection_across_namespaces(drawing);
    drawing.add_option("JOB", words_, "Only these, with their prerequisites and dependents");
  }

  void add_history() {
    CLI::App& each = command("children", "List a job's children, with their times and causes", kListingFormats,
                             [this] { return children(invocation_, children_); });
    add_jobs(each, children_.jobs, kSomeChildren);
    Words states(kPhaseNames.begin(), kPhaseNames.end());
    states.emplace_back(kSkipped);
    CLI::Option* by_state = each.add_option("--state", children_.states, "Only children in this state; may be repeated")
                                ->allow_extra_args(false)
                                ->delimiter(',')
                                ->transform(CLI::IsMember(states, CLI::ignore_case));
    each.add_flag_callback(
            "--failed", [this] { children_.states = {"FAILED"}; }, "The same as --state FAILED")
        ->excludes(by_state);
    each.add_option("--sort", children_.sort, "The lowest, the earliest or the longest first. Default: index")
        ->transform(CLI::IsMember({"index", "start", "duration"}, CLI::ignore_case));
    each.add_flag("--attempts", children_.attempts, "A row for each attempt of those children, in every run");

    CLI::App& costing = command("usage", "Add up the vCPU and GPU time of attempts", kListingFormats,
                                [this] { return usage(invocation_, usage_); });
    add_selection_across_namespaces(costing);
    add_since(costing, usage_.since_seconds, "Only this much of the past, such as 24h. Default: all");
    costing.add_option("--by", usage_.by, "Default: queue")
        ->transform(CLI::IsMember({"queue", "share", "job"}, CLI::ignore_case));
  }

  void add_following() {
    CLI::App& waiting = command("wait", "Follow jobs to their end; exit 0 only if all succeed", {},
                                [this] { return wait(invocation_, wait_); });
    add_jobs(waiting, wait_.jobs, "The jobs");
    add_seconds(waiting, wait_.timeout_seconds, "Give up after this, such as 30m. Default: never");

    CLI::App& reading =
        command("logs", "Print the output of a job's children", {}, [this] { return logs(invocation_, logs_); });
    add_jobs(reading, logs_.jobs, "JOB, JOB:3, JOB:3,7-9, JOB:NAME or JOB#NODE");
    reading.add_flag("-f,--follow", logs_.follow, "Go on until the children have ended");
    reading.add_flag("--failed", logs_.failed, "Only the children that have failed");
    reading.add_option("--attempt", logs_.attempt, "Counted from 1. Default: the last")
        ->check(CLI::Range(1, 15).description(""));
    reading.add_option("--tail", logs_.tail, "Only the last lines of each")
        ->check(CLI::Range(-1, INT_MAX).description(""));
    reading.add_option("-c,--container", logs_.container, "Default: the job's own");
  }

  void add_changing() {
    for (const auto& [name, description, reason] :
         {std::tuple("cancel", "Fail the children that have not reached a node", "Cancelled by a user"),
          {"terminate", "Fail every unfinished child, and stop its pod", "Terminated by a user"}}) {
      CLI::App& stopping = writing_command(name, description, [this, field = name, otherwise = reason] {
        return stop(invocation_, words_, field, word_.empty() ? otherwise : word_);
      });
      add_jobs(stopping, words_, kSomeChildren);
      stopping.add_option("--reason", word_, "Becomes the children's reason for failing");
    }
    CLI::App& again = writing_command("rerun", "Run the failed children again, and revive their dependents",
                                      [this] { return rerun(invocation_, rerun_); });
    add_jobs(again, rerun_.jobs, "The jobs; with --force, also JOB:3,7-9 or JOB:NAME");
    again.add_flag("--force", rerun_.force, "Run the children that succeeded again too");
    again.add_flag("--downstream", rerun_.downstream, "And whatever has run on their results, in any job");
    add_amounts(again, rerun_.amounts);
    add_jobs(writing_command("suspend", "Create no more pods; running ones go on",
                             [this] { return set_suspended(invocation_, words_, true); }),
             words_, "The jobs");
    add_jobs(writing_command("resume", "Undo suspend", [this] { return set_suspended(invocation_, words_, false); }),
             words_, "The jobs");
    add_jobs(writing_command("delete", "Delete jobs, with their pods and their history",
                             [this] { return delete_jobs(invocation_, words_); }),
             words_, "The jobs");
  }

  static constexpr const char* kSomeChildren = "JOB, JOB:3, JOB:3,7-9 or JOB:NAME";
  inline static const Words kDataFormats = {"json", "yaml", "name"};
  inline static const Words kListingFormats = {"table", "json", "csv"};

  CLI::App app_{"Runs and follows BatchJobs: AWS Batch's job model on Kubernetes.", "kubectl batchjob"};
  Invocation invocation_;
  std::function<int()> action_;
  SubmitOptions submit_;
  ListOptions list_;
  ChildrenOptions children_;
  UsageOptions usage_;
  WaitOptions wait_;
  LogsOptions logs_;
  RerunOptions rerun_;
  Words words_;
  std::string word_;
};

}  // namespace

int run_command_line(Words words) try {
  return CommandLine().run(std::move(words));
} catch (const std::exception& error) {
  remark(std::string("error: ") + error.what());
  return 1;
}

}  // namespace batchjob::cli
