#include "apps/survey/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "rules/lang/lexer.hpp"

namespace whowins::apps::survey {
namespace {

constexpr i64 kApplicationId = 0x57685769;  // "WhWi"
constexpr i64 kSchemaVersion = 1;

constexpr const char* kSurveyTable = R"(CREATE TABLE survey (
    kind TEXT NOT NULL,
    grundy INTEGER NOT NULL,
    misere INTEGER NOT NULL,
    name TEXT,
    rules TEXT,
    numbers TEXT,
    others TEXT,
    family TEXT NOT NULL,
    bound INTEGER NOT NULL,
    seconds REAL,
    finished INTEGER NOT NULL
))";
constexpr const char* kSurveyColumns =
    "kind, grundy, misere, name, rules, numbers, others, family, bound, seconds, finished";

// With no rowid, even a dump of it shows nothing of the order in which the rows came.
constexpr const char* kGamesTable = R"(CREATE TABLE games (
    game TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    period INTEGER,
    preperiod INTEGER,
    looked INTEGER,
    bound INTEGER,
    seconds REAL,
    bytes INTEGER,
    basis TEXT,
    problem TEXT,
    law TEXT
) WITHOUT ROWID)";
constexpr const char* kGamesColumns =
    "game, status, period, preperiod, looked, bound, seconds, bytes, basis, problem, law";
constexpr const char* kElevenValues = "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";

Cell cell_of(const std::string& text) { return text.empty() ? Cell() : Cell(text); }

template <class Number>
Cell cell_of(std::optional<Number> number) {
    return number ? Cell(*number) : Cell();
}

template <class Kind>
std::optional<Kind> held_in(Cell& cell) {
    Kind* const value = std::get_if<Kind>(&cell);
    return value != nullptr ? std::optional(std::move(*value)) : std::nullopt;
}

std::string text_in(Cell& cell) { return held_in<std::string>(cell).value_or(""); }

std::vector<std::string> lines_in(Cell& cell) {
    std::vector<std::string> lines;
    std::istringstream text(text_in(cell));
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
}

std::vector<Cell> cells_of(const Row& row) {
    return {row.game,
            std::string(kStatusNames.at(static_cast<size_t>(row.status))),
            cell_of(row.period),
            cell_of(row.preperiod),
            cell_of(row.looked),
            cell_of(row.stopped_at.bound),
            cell_of(row.stopped_at.seconds),
            cell_of(row.stopped_at.bytes),
            cell_of(row.basis),
            cell_of(row.problem),
            cell_of(row.law)};
}

Status status_in(Cell& cell, const std::string& path) {
    const std::string name = text_in(cell);
    const auto* const found = std::ranges::find(kStatusNames, name);
    if (found != kStatusNames.end()) return static_cast<Status>(found - kStatusNames.begin());
    throw InputError(fmt::format("a row of {} has the unknown status {}", quote(path), quote(name)),
                     "delete that row, and the next survey makes it again");
}

Row row_of(std::vector<Cell>& cells, const std::string& path) {
    return {text_in(cells[0]),
            status_in(cells[1], path),
            text_in(cells[10]),
            held_in<i64>(cells[2]),
            held_in<i64>(cells[3]),
            held_in<i64>(cells[4]),
            text_in(cells[8]),
            text_in(cells[9]),
            {held_in<i64>(cells[5]), held_in<double>(cells[6]), held_in<i64>(cells[7])}};
}

// The rules, but for comments, layout and `expect` lines.
std::vector<std::tuple<Token::Kind, std::string, u64>> gist_of(const std::string& rules) {
    std::vector<std::tuple<Token::Kind, std::string, u64>> gist;
    const std::vector<Token> tokens = read_tokens(Source("the stored rules", from_utf8(rules)));
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind == Token::Kind::Expectation) {
            ++i;
        } else {
            gist.emplace_back(tokens[i].kind, tokens[i].text, tokens[i].number);
        }
    }
    return gist;
}

// What the stored subject has that the other has not. Nothing if they agree.
std::optional<std::string> difference(const Heading& stored, const Subject& wanted) {
    const Subject& old = stored.subject;
    if (old.kind != wanted.kind) return quote(stored.family);
    if (gist_of(old.rules) != gist_of(wanted.rules))
        return fmt::format("other rules, which were in {}", quote(old.name));
    if (old.numbers != wanted.numbers || old.others != wanted.others)
        return fmt::format("other inputs, {}", quote(stored.family));
    if (old.misere != wanted.misere) return old.misere ? "misère play (--misere)" : "normal play";
    if (old.grundy != wanted.grundy)
        return old.grundy ? "Grundy values (--grundy)" : "outcomes (--outcomes)";
    return {};
}

bool is_settled(const Row& row, const Effort& effort, bool retries) {
    if (row.status == Status::Proved || row.status == Status::Refused) return true;
    const Effort& had = row.stopped_at;
    return !retries && (!had.bound || had.bound >= effort.bound) &&
           (!had.seconds || had.seconds >= effort.seconds.value_or(kDefaultGameSeconds)) &&
           (!had.bytes || had.bytes >= effort.bytes);
}

// A look that gets less far than an earlier one only says what stopped it.
Row merged(Row old, const Row& row) {
    const bool had_finding = old.status == Status::Conjecture || old.status == Status::None;
    if (!had_finding || (row.status != Status::Limit && row.looked >= old.looked)) return row;
    old.problem = row.problem;
    old.stopped_at = row.stopped_at;
    return old;
}

}  // namespace

Store::Store(std::string path, Access access, Budget& budget, Notify notify)
    : database_(std::move(path), access, budget, std::move(notify)) {
    std::vector<Cell> facts = database_.first(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version");
    const i64 application = held_in<i64>(facts.at(0)).value();
    const i64 version = held_in<i64>(facts.at(1)).value();
    if (application == 0 && version == 0 && held_in<i64>(facts.at(2)) == 0) return;
    if (application != kApplicationId || version < 1) database_.refuse_as_foreign();
    if (version > kSchemaVersion) {
        throw InputError(
            fmt::format("{} has version {} of the schema, and this whowins knows only {}",
                        quote(database_.path()), version, kSchemaVersion),
            "use the later whowins that made it");
    }
    std::vector<Cell> cells = database_.first(fmt::format("SELECT {} FROM survey", kSurveyColumns));
    if (cells.empty()) database_.refuse_as_foreign();
    heading_ = {{text_in(cells[0]), held_in<i64>(cells[1]) == 1, held_in<i64>(cells[2]) == 1,
                 text_in(cells[3]), text_in(cells[4]), lines_in(cells[5]), lines_in(cells[6])},
                text_in(cells[7]),
                std::clamp<i64>(held_in<i64>(cells[8]).value_or(kDefaultBound), 1, kMaxBound),
                held_in<double>(cells[9]),
                held_in<i64>(cells[10]) == 1};
}

void Store::set_heading(const Heading& heading) {
    const Subject& subject = heading.subject;
    if (const auto other = heading_ ? difference(*heading_, subject) : std::nullopt) {
        throw InputError(fmt::format("{} holds a survey of {}", quote(database_.path()), *other),
                         "ask for the same to go on with it, or give --db another file");
    }
    // A write-ahead log needs shared memory, which network file systems do not have.
    database_.run("PRAGMA journal_mode = DELETE");
    database_.transaction([&] {
        if (!heading_) {
            database_.run(fmt::format("PRAGMA application_id = {}", kApplicationId));
            database_.run(fmt::format("PRAGMA user_version = {}", kSchemaVersion));
            database_.run(kSurveyTable);
            database_.run(kGamesTable);
        }
        database_.run("DELETE FROM survey");
        database_.run(
            fmt::format("INSERT INTO survey ({}) {}", kSurveyColumns, kElevenValues),
            {subject.kind, i64{subject.grundy}, i64{subject.misere}, cell_of(subject.name),
             cell_of(subject.rules), cell_of(join(subject.numbers, "\n")),
             cell_of(join(subject.others, "\n")), heading.family, heading.bound,
             cell_of(heading.seconds), i64{heading.is_finished}});
    });
    heading_ = heading;
}

std::optional<Row> Store::find(const std::string& game) {
    std::vector<Cell> cells =
        database_.first(fmt::format("SELECT {} FROM games WHERE game = ?", kGamesColumns), {game});
    if (cells.empty()) return {};
    return row_of(cells, database_.path());
}

void Store::drop_settled(std::vector<std::string>& games, const Effort& effort, bool retries) {
    database_.transaction([&] {
        std::erase_if(games, [&](const std::string& game) {
            const std::optional<Row> row = find(game);
            return row && is_settled(*row, effort, retries);
        });
    });
}

void Store::save(const std::vector<Row>& rows) {
    const std::string sql =
        fmt::format("INSERT OR REPLACE INTO games ({}) {}", kGamesColumns, kElevenValues);
    database_.transaction([&] {
        for (const Row& row : rows) {
            const bool is_final = row.status == Status::Proved || row.status == Status::Error;
            const std::optional<Row> old = is_final ? std::nullopt : find(row.game);
            database_.run(sql, cells_of(old ? merged(*old, row) : row));
        }
    });
}

Tally Store::tally() {
    Tally tally;
    database_.run(
        "SELECT status, count(*), sum(problem NOTNULL AND coalesce(seconds, bytes) NOTNULL) "
        "FROM games GROUP BY status",
        {}, [&](std::vector<Cell>& cells) {
            const Status status = status_in(cells[0], database_.path());
            tally.games.at(static_cast<size_t>(status)) = std::get<i64>(cells[1]);
            tally.cut_short += std::get<i64>(cells[2]);
        });
    return tally;
}

// From a copy, since a slow reader of the file itself would hold a survey up.
void Store::each_row(FunctionRef<void(const Row&)> hear) {
    // The digits of a code are a fraction, so 0.137 comes before 0.2.
    const char* const order = heading_->subject.kind == "octal" ? "BINARY" : "by_numbers";
    database_.run("DROP TABLE IF EXISTS temp.sorted");
    database_.run(
        fmt::format("CREATE TEMP TABLE sorted AS SELECT {} FROM games ORDER BY game COLLATE {}",
                    kGamesColumns, order));
    database_.run("SELECT * FROM temp.sorted ORDER BY rowid", {},
                  [&](std::vector<Cell>& cells) { hear(row_of(cells, database_.path())); });
}

}  // namespace whowins::apps::survey
