// Prints what word_frequency.cu does, with each rank counting the words that begin in its part of the file.
//
// A key goes to other ranks, so it holds a word's letters and no pointer to them. It has room for 16. Longer words are
// told apart in further rounds, by a number for the letters so far and the next 16.
#include "letters.hpp"

#include <tandem/mpi.hpp>
#include <tandem/tandem.hpp>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

struct piece {
  static constexpr int capacity = 16;
  std::uint64_t earlier;  // Orders the pieces before this one as their letters do.
  std::uint64_t high;
  std::uint64_t low;

  __host__ __device__ bool ends_word() const { return (low & 0xff) == 0; }
  __host__ __device__ bool operator<(const piece& other) const {
    return earlier != other.earlier ? earlier < other.earlier
           : high != other.high     ? high < other.high
                                    : low < other.low;
  }
  __host__ __device__ bool operator==(const piece& other) const { return !(*this < other) && !(other < *this); }
};

/// How often a word occurs, and where in the file it does so once.
struct tally {
  std::int64_t count;
  std::int64_t start;
  __host__ __device__ tally operator+(const tally& other) const { return {count + other.count, start}; }
};

struct piece_at {
  letter_at letter;
  std::uint64_t earlier;

  __host__ __device__ piece operator()(std::size_t start) const {
    piece result{earlier, 0, 0};
    for (int i = 0; i < piece::capacity && letter(start + i) != 0; ++i) {
      (i < 8 ? result.high : result.low) |= std::uint64_t{letter(start + i)} << (56 - 8 * (i % 8));
    }
    return result;
  }
};

struct begins_word {
  letter_at letter;
  __host__ __device__ bool operator()(std::size_t i) const { return letter(i) != 0 && letter(i - 1) == 0; }
};

struct one_at {
  std::int64_t origin;
  __host__ __device__ tally operator()(std::int64_t i) const { return {1, origin + i}; }
};

struct goes_on {
  __host__ __device__ bool operator()(const piece& key) const { return !key.ends_word(); }
};

struct is_more_frequent {
  __host__ __device__ bool operator()(const tally& a, const tally& b) const { return a.count > b.count; }
};

class text_file {
 public:
  /// A letter depends on the two bytes either side of it, and a word's start on the letter before it.
  static constexpr std::int64_t margin = 3;

  explicit text_file(const std::string& path)
      : size(std::filesystem::file_size(path)), stream_(path, std::ios::binary) {
    if (!stream_) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
    stream_.exceptions(std::ios::failbit | std::ios::badbit);
    std::vector<byte> start = around(0, 4);
    start = {start.begin() + margin, start.begin() + margin + std::min<std::int64_t>(size, 4)};
    if (const char* const encoding = wide_encoding(start)) {
      throw std::runtime_error("cannot read " + path + ": it is " + encoding + "; convert it to UTF-8");
    }
  }

  /// The `count` bytes from `start`, with a margin on both sides. Outside the file they are zeros.
  std::vector<byte> around(std::int64_t start, std::int64_t count) {
    std::vector<byte> bytes(count + 2 * margin);
    const std::int64_t begin = std::max<std::int64_t>(start - margin, 0);
    stream_.seekg(begin).read(reinterpret_cast<char*>(&bytes[begin - start + margin]),
                              std::min(start + count + margin, size) - begin);
    return bytes;
  }

  std::string word_at(std::int64_t start) {
    for (std::int64_t room = 64;; room *= 2) {
      const std::vector<byte> bytes = around(start, room);
      const letter_at letter{bytes.data()};
      std::string word;
      for (std::int64_t i = margin; i < margin + room; ++i) {
        if (letter(i) == 0) return word;
        word += static_cast<char>(letter(i));
      }
    }
  }

  const std::int64_t size;

 private:
  std::ifstream stream_;
};

struct words {
  tandem::device_vector<piece> keys;
  tandem::device_vector<tally> tallies;
};

words first_pieces(text_file& file, std::int64_t begin, std::int64_t end) {
  const tandem::device_vector<byte> text = file.around(begin, end - begin + piece::capacity);
  const letter_at letter{tandem::raw_pointer_cast(text.data())};
  const tandem::counting_iterator<std::int64_t> first(text_file::margin);
  const auto last = first + (end - begin);
  tandem::device_vector<std::int64_t> starts(tandem::count_if(first, last, begins_word{letter}));
  tandem::copy_if(first, last, starts.begin(), begins_word{letter});
  words found{tandem::device_vector<piece>(starts.size()), tandem::device_vector<tally>(starts.size())};
  tandem::transform(starts.begin(), starts.end(), found.keys.begin(), piece_at{letter, 0});
  tandem::transform(starts.begin(), starts.end(), found.tallies.begin(), one_at{begin - text_file::margin});
  return found;
}

/// For sorted words that go on after `offset` letters. They are few, so the host reads their next pieces.
words next_pieces(text_file& file, const words& sorted, std::int64_t offset) {
  const auto all = tandem::mpi::across(MPI_COMM_WORLD);
  tandem::host_vector<piece> keys = sorted.keys;
  const tandem::host_vector<tally> tallies = sorted.tallies;

  // Equal pieces all get the position of the first of them.
  using numbered = std::pair<piece, std::uint64_t>;
  std::vector<std::uint64_t> positions(keys.size(), 1);
  tandem::exclusive_scan(all, positions.begin(), positions.end(), positions.begin());
  std::vector<numbered> names(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) names[i] = {keys[i], positions[i]};
  tandem::inclusive_scan(all, names.begin(), names.end(), names.begin(),
                         [](const numbered& a, const numbered& b) { return a.first == b.first ? a : b; });

  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::vector<byte> bytes = file.around(tallies[i].start + offset, piece::capacity);
    keys[i] = piece_at{{bytes.data()}, names[i].second}(text_file::margin);
  }
  return {keys, sorted.tallies};
}

/// Keeps the first `most`, by count and then alphabetically, and spells them.
std::vector<std::string> keep_best(text_file& file, std::vector<tally>& tallies, std::size_t most) {
  std::vector<std::tuple<std::int64_t, std::string, std::int64_t>> ranked;
  for (const tally& each : tallies) {
    if (each.count > 0) ranked.emplace_back(-each.count, file.word_at(each.start), each.start);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.resize(std::min(most, ranked.size()));
  std::vector<std::string> spellings;
  tallies.clear();
  for (const auto& [negated_count, word, start] : ranked) {
    tallies.push_back({-negated_count, start});
    spellings.push_back(word);
  }
  return spellings;
}

void print_frequent_words(text_file& file, int most) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const auto all = tandem::mpi::across(MPI_COMM_WORLD);
  const auto sum = [&](std::int64_t own) { return tandem::reduce(all, &own, &own + 1); };

  words open = first_pieces(file, file.size * rank / ranks, file.size * (rank + 1) / ranks);
  const std::int64_t word_count = sum(open.keys.size());
  std::int64_t distinct_here = 0;
  std::vector<tally> best;
  for (std::int64_t offset = piece::capacity;; offset += piece::capacity) {
    auto& [keys, tallies] = open;
    tandem::sort_by_key(all, keys.begin(), keys.end(), tallies.begin());
    words runs = open;
    const auto ends =
        tandem::reduce_by_key(all, keys.begin(), keys.end(), tallies.begin(), runs.keys.begin(), runs.tallies.begin());

    // A run is one word if its piece ends the word, or if no two words are left with the same piece.
    const bool all_differ = sum(keys.end() - keys.begin() - (ends.first - runs.keys.begin())) == 0;
    const auto done = runs.tallies.begin();
    const auto done_end = all_differ ? ends.second : tandem::remove_if(done, ends.second, runs.keys.begin(), goes_on{});
    distinct_here += done_end - done;
    tandem::stable_sort(done, done_end, is_more_frequent{});
    const tandem::host_vector<tally> top(done, done + std::min<std::ptrdiff_t>(most, done_end - done));
    best.insert(best.end(), top.begin(), top.end());
    if (all_differ) break;

    tallies.erase(tandem::remove_if(tallies.begin(), tallies.end(), keys.begin(), tandem::not_fn(goes_on{})),
                  tallies.end());
    keys.erase(tandem::remove_if(keys.begin(), keys.end(), tandem::not_fn(goes_on{})), keys.end());
    open = next_pieces(file, open, offset);
  }
  const std::int64_t distinct_count = sum(distinct_here);

  keep_best(file, best, most);
  best.resize(most);
  std::vector<tally> finalists(rank == 0 ? most * ranks : 0);
  const int bytes = most * sizeof(tally);
  MPI_Gather(best.data(), bytes, MPI_BYTE, finalists.data(), bytes, MPI_BYTE, 0, MPI_COMM_WORLD);
  if (rank != 0) return;
  const std::vector<std::string> spellings = keep_best(file, finalists, most);
  std::printf("%lld words, %lld distinct\n", static_cast<long long>(word_count),
              static_cast<long long>(distinct_count));
  for (std::size_t i = 0; i < finalists.size(); ++i) {
    std::printf("%10lld  %s\n", static_cast<long long>(finalists[i].count), spellings[i].c_str());
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: mpiexec -n RANKS word_frequency_across FILE\n", stderr);
    return 2;
  }
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  try {
    tandem::mpi::choose_device(MPI_COMM_WORLD);
    text_file file(argv[1]);
    print_frequent_words(file, 10);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "word_frequency_across: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);  // Reading the file may have failed on this rank alone.
  }
  MPI_Finalize();
}
