// Reads the JSON of a logic's messages straight into a bot's own types.
#pragma once

#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace saiblo {

// A cursor in a text, which must outlive it. Each method reads one value, and throws if another kind stands there.
class Json {
public:
    explicit Json(const std::string& text) : at_(text.c_str()) {}

    double number() {
        char* end;
        const double value = std::strtod(at_, &end);
        if (end == at_) fail("a number");
        at_ = end;
        return value;
    }

    int integer() { return static_cast<int>(number()); }

    bool boolean() {
        if (take("true")) return true;
        expect("false");
        return false;
    }

    // Escapes are left as they stand.
    std::string_view string() {
        expect("\"");
        const char* start = at_;
        for (; *at_ != '"'; ++at_) {
            if (*at_ == '\\') ++at_;
            if (*at_ == '\0') fail("a closing quote");
        }
        return {start, static_cast<std::size_t>(at_++ - start)};
    }

    // Calls read_member(key) for each member. It reads the value, or leaves it alone to have it skipped.
    template <class Read>
    void object(Read read_member) {
        sequence("{", "}", [&] {
            const std::string_view key = string();
            expect(":");
            const char* value = at_;
            read_member(key);
            if (at_ == value) skip();
        });
    }

    // Returns what read_element(*this) gives for each element.
    template <class Read>
    auto array(Read read_element) {
        std::vector<decltype(read_element(*this))> elements;
        sequence("[", "]", [&] { elements.push_back(read_element(*this)); });
        return elements;
    }

private:
    void skip() {
        skip_space();
        if (*at_ == '{') {
            object([](std::string_view) {});
        } else if (*at_ == '[') {
            sequence("[", "]", [&] { skip(); });
        } else if (*at_ == '"') {
            string();
        } else if (!take("true") && !take("false") && !take("null")) {
            number();
        }
    }

    template <class Read>
    void sequence(const char* open, const char* close, Read read_one) {
        expect(open);
        if (take(close)) return;
        do {
            read_one();
        } while (take(","));
        expect(close);
    }

    void skip_space() {
        while (*at_ == ' ' || *at_ == '\t' || *at_ == '\r' || *at_ == '\n') ++at_;
    }

    bool take(const char* word) {
        skip_space();
        const std::size_t size = std::strlen(word);
        if (std::strncmp(at_, word, size) != 0) return false;
        at_ += size;
        return true;
    }

    void expect(const char* word) {
        if (!take(word)) fail(word);
    }

    [[noreturn]] void fail(const char* wanted) const {
        throw std::runtime_error("the input has '" + std::string(at_).substr(0, 30) + "' in place of " + wanted);
    }

    const char* at_;
};

}  // namespace saiblo
