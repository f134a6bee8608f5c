#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace montmort {

// Valid UTF-8 with "\n" line ends. `name` is how messages refer to it.
struct SourceFile {
    std::string name;
    std::string text;
};

// The name of the file that holds a question's text.
inline constexpr const char* question_file = "--of";

// A file carried inside the program. The name has no extension.
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

// The bytes [begin, end) of a file, which must outlive the span.
struct Span {
    const SourceFile* file = nullptr;
    uint32_t begin = 0;
    uint32_t end = 0;

    std::string_view text() const { return std::string_view(file->text).substr(begin, end - begin); }
    bool is_in_question() const { return file != nullptr && file->name == question_file; }
};

// A span made ready for a message. Lines and columns count from 1, and columns count characters.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
    int width = 0;
    std::string source_line;
};

Location locate(Span span);

}  // namespace montmort
