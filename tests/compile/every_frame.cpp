// The frames whose shapes follow the size of an item, at the widest size of each block, up to 64 bytes. This is only
// compiled, so that the compiler reports what each kernel takes of a processor.
#include <tandem/tandem.hpp>

template <class Word, int Words>
struct item {
  Word words[Words];

  TANDEM_HOST_DEVICE bool operator<(const item& other) const { return words[0] < other.words[0]; }
  TANDEM_HOST_DEVICE bool operator==(const item& other) const { return words[0] == other.words[0]; }
  TANDEM_HOST_DEVICE item operator+(item other) const {
    for (int i = 0; i < Words; ++i) other.words[i] += words[i];
    return other;
  }
};

template <class T>
void run_frames(T* first, T* last, T* out, int* keys) {
  const auto on = tandem::device;
  tandem::reduce(on, first, last, T{});
  tandem::inclusive_scan(on, first, last, out);
  tandem::reduce_by_key(on, keys, keys + (last - first), first, keys, out);
  tandem::unique(on, first, last);
  tandem::sort(on, first, last);
  tandem::set_union(on, first, last, first, last, out);
}

template <class... Items>
void run_frames_on_each() {
  (run_frames<Items>(nullptr, nullptr, nullptr, nullptr), ...);
}

#ifdef __HIP__
// rocPRIM's own sort of these does not compile in ROCm 6.4.
void sort_halves(_Float16* first, _Float16* last) { tandem::sort(tandem::device, first, last); }
#endif

template void run_frames_on_each<item<char, 1>, item<long, 1>, item<int, 6>, item<int, 12>, item<int, 16>>();
