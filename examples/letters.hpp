// What a word is, for both programs that count them.
//
// The text is UTF-8. A word is a run of ASCII letters, digits and any other characters but common spaces and
// punctuation. ASCII case is ignored.
#pragma once

#include <thrust/functional.h>

#include <algorithm>
#include <string>
#include <vector>

using byte = unsigned char;

/// Whether a character beyond ASCII is a space, punctuation or the byte-order mark.
__host__ __device__ inline bool separates_words(int code) {
  if (code < 0xc0) return code != 0xaa && code != 0xb5 && code != 0xba;  // Latin-1 has three letters among its signs.
  if (code >= 0x2000 && code <= 0x206f) return code != 0x200c && code != 0x200d;  // The joiners lie within words.
  return (code >= 0x3000 && code <= 0x3003) || (code >= 0x3008 && code <= 0x3011) || code == 0xfeff;
}

/// A word's byte in lower case, or zero for any other, so that each word is a C string. The text ends with a zero.
struct letter_at {
  const byte* text;

  __host__ __device__ byte operator()(std::size_t i) const {
    const byte c = text[i];
    if (c >= 'A' && c <= 'Z') return c - 'A' + 'a';
    if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ? c : 0;
    // Every separator takes two or three bytes.
    for (std::size_t back = 0; back <= 2 && back <= i; ++back) {
      if (separator_size(text + i - back) > back) return 0;
    }
    return c;
  }

  /// The bytes of the separator that begins at `first`, or 0.
  __host__ __device__ static std::size_t separator_size(const byte* first) {
    if (first[0] < 0xc2 || first[0] > 0xef) return 0;
    const std::size_t size = first[0] < 0xe0 ? 2 : 3;
    int code = first[0] & (size == 2 ? 0x1f : 0x0f);
    for (std::size_t i = 1; i < size; ++i) {
      if ((first[i] & 0xc0) != 0x80) return 0;
      code = code << 6 | (first[i] & 0x3f);
    }
    return separates_words(code) ? size : 0;
  }
};

struct starts_word {
  const byte* text;
  __host__ __device__ bool operator()(std::size_t i) const { return text[i] != 0 && (i == 0 || text[i - 1] == 0); }
};

/// Names UTF-16 or UTF-32 by its byte-order mark, or UTF-16 by the zeros beside its first letters. Else null.
inline const char* wide_encoding(const std::vector<byte>& bytes) {
  const std::string start(bytes.begin(), bytes.begin() + std::min<std::ptrdiff_t>(4, bytes.end() - bytes.begin()));
  if (start == std::string("\xff\xfe\0\0", 4) || start == std::string("\0\0\xfe\xff", 4)) return "UTF-32";
  if (start.substr(0, 2) == "\xff\xfe" || start.substr(0, 2) == "\xfe\xff") return "UTF-16";
  const auto is_zero = [&](int i) { return start[i] == 0; };
  const bool alternates =
      start.size() == 4 && is_zero(0) != is_zero(1) && is_zero(1) != is_zero(2) && is_zero(2) != is_zero(3);
  return alternates ? "UTF-16" : nullptr;
}
