// Prints the most frequent words of a text file. This is a plain Thrust program: only its include path names Tandem.
// Ties go alphabetically.
#include "letters.hpp"

#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace {

/// Carries its first eight bytes, so that most comparisons never visit the text.
struct word {
  std::uint64_t prefix;
  const byte* letters;

  __host__ __device__ int compare(const word& other) const {
    if (prefix != other.prefix) return prefix < other.prefix ? -1 : 1;
    if ((prefix & 0xff) == 0) return 0;
    std::size_t i = sizeof(prefix);
    while (letters[i] != 0 && letters[i] == other.letters[i]) ++i;
    return letters[i] - other.letters[i];
  }
  __host__ __device__ bool operator<(const word& other) const { return compare(other) < 0; }
  __host__ __device__ bool operator==(const word& other) const { return compare(other) == 0; }
};

struct word_at {
  const byte* text;
  __host__ __device__ word operator()(std::size_t start) const {
    word result{0, text + start};
    for (int i = 0; i < 8 && result.letters[i] != 0; ++i) {
      result.prefix |= std::uint64_t{result.letters[i]} << (56 - 8 * i);
    }
    return result;
  }
};

/// The bytes of the file, and a final zero.
std::vector<byte> read_file(const std::string& path) {
  const auto fail = [&] { throw std::system_error(errno, std::generic_category(), "cannot read " + path); };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail();
  std::vector<byte> bytes;
  byte block[1 << 16];
  while (const std::size_t count = std::fread(block, 1, sizeof(block), file.get())) {
    bytes.insert(bytes.end(), block, block + count);
  }
  if (std::ferror(file.get()) != 0) fail();
  if (const char* const encoding = wide_encoding(bytes)) {
    throw std::runtime_error("cannot read " + path + ": it is " + encoding + "; convert it to UTF-8");
  }
  bytes.push_back(0);
  return bytes;
}

thrust::device_vector<byte> normalized(const std::vector<byte>& bytes) {
  const thrust::device_vector<byte> original(bytes.begin(), bytes.end());
  thrust::device_vector<byte> text(bytes.size());
  thrust::tabulate(text.begin(), text.end(), letter_at{thrust::raw_pointer_cast(original.data())});
  return text;
}

thrust::device_vector<word> split(const byte* text, std::size_t size) {
  const thrust::counting_iterator<std::size_t> first(0);
  const auto last = first + static_cast<std::ptrdiff_t>(size);
  thrust::device_vector<std::size_t> starts(thrust::count_if(first, last, starts_word{text}));
  thrust::copy_if(first, last, starts.begin(), starts_word{text});
  thrust::device_vector<word> words(starts.size());
  thrust::transform(starts.begin(), starts.end(), words.begin(), word_at{text});
  return words;
}

void print_frequent_words(const std::vector<byte>& bytes, std::ptrdiff_t most) {
  const thrust::device_vector<byte> text = normalized(bytes);
  const byte* const origin = thrust::raw_pointer_cast(text.data());

  thrust::device_vector<word> words = split(origin, text.size());
  thrust::sort(words.begin(), words.end());

  thrust::device_vector<word> distinct(words.size());
  thrust::device_vector<std::size_t> counts(words.size());
  const auto ends = thrust::reduce_by_key(words.begin(), words.end(), thrust::constant_iterator<std::size_t>(1),
                                          distinct.begin(), counts.begin());
  thrust::stable_sort_by_key(counts.begin(), ends.second, distinct.begin(), thrust::greater<std::size_t>());

  const std::ptrdiff_t distinct_count = ends.first - distinct.begin();
  const std::ptrdiff_t shown = std::min(most, distinct_count);
  const thrust::host_vector<word> top_words(distinct.begin(), distinct.begin() + shown);
  const thrust::host_vector<std::size_t> top_counts(counts.begin(), counts.begin() + shown);
  std::printf("%zu words, %td distinct\n", words.size(), distinct_count);
  for (std::ptrdiff_t i = 0; i < shown; ++i) {
    std::printf("%10zu  ", top_counts[i]);
    const letter_at letter{bytes.data()};
    for (std::size_t at = top_words[i].letters - origin; letter(at) != 0; ++at) std::putchar(letter(at));
    std::putchar('\n');
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: word_frequency FILE\n", stderr);
    return 2;
  }
  print_frequent_words(read_file(argv[1]), 10);
} catch (const std::exception& error) {
  std::fprintf(stderr, "word_frequency: %s\n", error.what());
  return 1;
}
