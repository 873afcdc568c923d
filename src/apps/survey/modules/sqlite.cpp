#include "apps/survey/modules/sqlite.hpp"

#include <sqlite3.h>

#include <charconv>
#include <cstring>
#include <map>
#include <memory>

namespace whowins::apps::survey {
namespace {

constexpr int kBusyMilliseconds = 100;
constexpr int kStepsBetweenLooks = 10'000;

int compare_by_numbers(void* /*context*/, int left_size, const void* left_text, int right_size,
                       const void* right_text) {
    const char* left = static_cast<const char*>(left_text);
    const char* right = static_cast<const char*>(right_text);
    const char* const left_end = left + left_size;
    const char* const right_end = right + right_size;
    // A number, which comes before any character, or a character.
    const auto take = [](const char*& at, const char* end) {
        std::int64_t number = 0;
        const auto [after, error] = std::from_chars(at, end, number);
        if (error != std::errc()) return std::pair<int, std::int64_t>(1, *at++);
        at = after;
        return std::pair(0, number);
    };
    while (left < left_end && right < right_end) {
        const auto order = take(left, left_end) <=> take(right, right_end);
        if (std::is_neq(order)) return std::is_lt(order) ? -1 : 1;
    }
    return (left < left_end ? 1 : 0) - (right < right_end ? 1 : 0);
}

int bind_cell(sqlite3_stmt* statement, int place, const Cell& cell) {
    if (const auto* number = std::get_if<std::int64_t>(&cell))
        return sqlite3_bind_int64(statement, place, *number);
    if (const auto* real = std::get_if<double>(&cell))
        return sqlite3_bind_double(statement, place, *real);
    if (const auto* text = std::get_if<std::string>(&cell))
        return sqlite3_bind_text64(statement, place, text->data(), text->size(), SQLITE_STATIC,
                                   SQLITE_UTF8);
    return sqlite3_bind_null(statement, place);
}

Cell column_of(sqlite3_stmt* statement, int column) {
    switch (sqlite3_column_type(statement, column)) {
        case SQLITE_NULL: return {};
        case SQLITE_INTEGER: return std::int64_t{sqlite3_column_int64(statement, column)};
        case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
        default: {
            const auto* text =
                reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
            return text == nullptr ? ""
                                   : std::string(text, sqlite3_column_bytes(statement, column));
        }
    }
}

class Sqlite final : public SqlConnection {
public:
    Sqlite() = default;
    Sqlite(const Sqlite&) = delete;
    Sqlite& operator=(const Sqlite&) = delete;
    ~Sqlite() override {
        for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
        sqlite3_close(database_);
    }

    SqlOutcome open(const std::string& path, const std::atomic<bool>* stop) override {
        // Names such as ":memory:" and "file:x" mean something else to SQLite.
        const std::string plain = path.starts_with('/') ? path : "./" + path;
        const int code = sqlite3_open_v2(plain.c_str(), &database_, SQLITE_OPEN_READWRITE, nullptr);
        if (code != SQLITE_OK) return outcome_of(code);
        sqlite3_busy_timeout(database_, kBusyMilliseconds);
        if (stop != nullptr) {
            sqlite3_progress_handler(
                database_, kStepsBetweenLooks,
                [](void* flag) { return *static_cast<std::atomic<bool>*>(flag) ? 1 : 0; },
                const_cast<std::atomic<bool>*>(stop));
        }
        sqlite3_db_config(database_, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
        return outcome_of(sqlite3_create_collation(database_, "by_numbers", SQLITE_UTF8, nullptr,
                                                   compare_by_numbers));
    }

    SqlOutcome run(const std::string& sql, std::span<const Cell> values, Hear hear) override {
        sqlite3_stmt*& statement = statements_[sql];
        int code = statement != nullptr
                       ? SQLITE_OK
                       : sqlite3_prepare_v2(database_, sql.c_str(), -1, &statement, nullptr);
        for (size_t i = 0; code == SQLITE_OK && i < values.size(); ++i)
            code = bind_cell(statement, static_cast<int>(i) + 1, values[i]);
        if (code != SQLITE_OK) return outcome_of(code);
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> reset(statement, sqlite3_reset);
        std::vector<Cell> row;
        for (code = sqlite3_step(statement); code == SQLITE_ROW; code = sqlite3_step(statement)) {
            row.clear();
            for (int column = 0; column < sqlite3_column_count(statement); ++column)
                row.push_back(column_of(statement, column));
            hear(row);
        }
        return outcome_of(code);
    }

private:
    SqlOutcome outcome_of(int code) const {
        using Kind = SqlOutcome::Kind;
        if (code == SQLITE_OK || code == SQLITE_DONE) return {};
        std::string message = sqlite3_errmsg(database_);
        if (const int cause = sqlite3_system_errno(database_); code == SQLITE_IOERR && cause != 0)
            message += std::string(" (") + std::strerror(cause) + ")";
        return {code == SQLITE_BUSY                           ? Kind::Busy
                : code == SQLITE_FULL || code == SQLITE_IOERR ? Kind::Full
                : code == SQLITE_INTERRUPT                    ? Kind::Stopped
                : code == SQLITE_NOTADB                       ? Kind::Foreign
                : code == SQLITE_CORRUPT                      ? Kind::Damaged
                                                              : Kind::Failed,
                message};
    }

    sqlite3* database_ = nullptr;
    std::map<std::string, sqlite3_stmt*> statements_;
};

}  // namespace

extern "C" __attribute__((visibility("default"))) SqlConnection* whowins_make() {
    return new Sqlite();
}

}  // namespace whowins::apps::survey
