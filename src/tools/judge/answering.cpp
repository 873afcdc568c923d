#include "tools/judge/answering.hpp"

#include <fmt/format.h>
#include "solve/answers/many_starts.hpp"
#include "tools/judge/case_reader.hpp"
#include "tools/judge/format.hpp"

namespace whowins::tools::judge {

void answer_cases(Job& job, std::vector<std::string> words, const std::string& name,
                  std::string_view bytes, const JudgeFormat& wishes, const Print& print) {
    const Program& rules = job.rules();
    Meter meter(job.budget());
    std::vector<Sweep> sweeps = take_sweeps(rules, words, false);
    const Inputs given = read_inputs(rules, words, false, job.budget());
    const Format format(rules, given, std::move(sweeps), job.options().grundy, wishes);
    const std::vector<Field> fields = format.fields(rules, given);
    std::set<std::string> varied;
    for (const Sweep& sweep : format.sweeps) varied.insert(sweep.input);
    for (const Field& field : fields) varied.insert(field.input);

    Planner planner;
    ManyStarts starts(job, planner, varied, meter);
    Setup setup(rules, meter);
    std::vector<std::pair<u64, Settled>> asked;
    CaseReader reader(rules, fields, name, bytes, meter);
    const u64 count = format.cases == Cases::Counted ? reader.count("tests") : 1;
    for (u64 test = 1; format.cases == Cases::ToEnd ? !reader.is_at_end() : test <= count; ++test) {
        std::vector<FixedInput> inputs = reader.next_case();
        inputs.insert(inputs.end(), given.fixed.begin(), given.fixed.end());
        try {
            format.each_start(rules, inputs, meter, [&](const std::vector<FixedInput>& start) {
                starts.add(start);
                if (format.output) settle_by_name(setup, rules, start);
                asked.emplace_back(
                    test, format.output ? Settled{setup.constants(), setup.start()} : Settled());
            });
        } catch (InputError& error) {
            const Place place = reader.place_of_case();
            error.add_note(fmt::format("in the case that begins at {}:{}", place.file, place.line));
            throw;
        }
    }
    reader.need_end();
    const std::vector<Verdict> verdicts = starts.verdicts();
    std::string text;
    for (size_t i = 0; i < verdicts.size(); ++i)
        text += format.answer_text(asked[i].second, verdicts[i], asked[i].first, meter);
    print(text);
}

}  // namespace whowins::tools::judge
