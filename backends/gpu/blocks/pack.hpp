// Moves neighbouring items with one access of up to 16 bytes, also behind zip and transform iterators.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/backends/gpu/blocks/borrow.hpp>
#include <tandem/backends/gpu/blocks/shapes.hpp>
#include <tandem/iterator/constant_iterator.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/operation.hpp>

#include TANDEM_VENDOR_HEADER(kernel.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::gpu {

/// The same items through plain pointers where possible, so that like calls share a kernel.
template <class Iterator>
auto unwrap(Iterator iterator) {
  if constexpr (is_given<Iterator>) {
    return tandem::try_unwrap_contiguous_iterator(iterator);
  } else {
    return iterator;
  }
}

template <class... Iterators>
auto unwrap(zip_iterator<tuple<Iterators...>> zipped) {
  return tandem::apply([](auto... each) { return detail::zip(gpu::unwrap(each)...); }, zipped.get_iterator_tuple());
}

template <class Iterator>
using unwrapped_t = decltype(gpu::unwrap(std::declval<Iterator>()));

template <class Iterator>
constexpr std::size_t bytes_in_memory() {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    using T = iterator_value_t<Iterator>;
    if (std::is_trivially_copyable_v<T> && access_bytes % sizeof(T) == 0) return sizeof(T);
  }
  return access_bytes;
}

template <class Iterator>
inline constexpr bool yields_indices = false;
template <class... Params>
inline constexpr bool yields_indices<counting_iterator<Params...>> = true;
template <class... Iterators>
inline constexpr bool yields_indices<zip_iterator<tuple<Iterators...>>> = (... || yields_indices<Iterators>);

/// Whether `Function` may hold a pointer, and read through it at the indices that `Iterator` yields. Packs would then
/// make neighbouring threads read far apart.
template <class Function, class Iterator>
inline constexpr bool may_read_by_index = yields_indices<Iterator> && alignof(Function) >= alignof(void*) &&
                                          !reads_no_other_items<Function>;

/// The widest item that `Iterator` loads: 0 if it loads none, and a whole access if its loads cannot be joined.
template <class Iterator>
inline constexpr std::size_t widest_item = gpu::bytes_in_memory<Iterator>();
template <class... Params>
inline constexpr std::size_t widest_item<counting_iterator<Params...>> = 0;
template <class... Params>
inline constexpr std::size_t widest_item<constant_iterator<Params...>> = 0;
template <class... Iterators>
inline constexpr std::size_t widest_item<zip_iterator<tuple<Iterators...>>> = std::max({widest_item<Iterators>...});
template <class Function, class Base, class Reference, class Value>
inline constexpr std::size_t widest_item<transform_iterator<Function, Base, Reference, Value>> =
    (accepts_copies<Function> ||
     !std::is_reference_v<transform_argument_t<Base>>)&&!picks_part<Function, Base, Reference>() &&
            !may_read_by_index<Function, Base>
        ? widest_item<Base>
        : access_bytes;

/// How many neighbouring items of each of `Iterators` a thread should move at once.
template <class... Iterators>
constexpr int pack_width() {
  const std::size_t widest = std::max({widest_item<Iterators>...});
  return widest == 0 ? 1 : static_cast<int>(access_bytes / widest);
}

/// Copies of `Width` neighbouring items of plain memory.
template <class T, int Width>
struct items_pack {
  static constexpr std::size_t bytes = Width * sizeof(T);
  // An integer, because the compiler splits the store of a structure or a vector into one for each member.
  using access = std::conditional_t<bytes == 16, __uint128_t, unsigned_of_size<bytes>>;

  slot<std::remove_cv_t<T>> items[Width];

  __device__ T& operator[](int k) { return items[k].get(); }

  __device__ void load(const T* from) {
    if (reinterpret_cast<std::uintptr_t>(from) % bytes == 0) {
      const access loaded = *reinterpret_cast<const access*>(from);
      __builtin_memcpy(items, &loaded, bytes);
    } else {
      for (int k = 0; k < Width; ++k) items[k].set(from[k]);
    }
  }

  /// `to` is aligned to the pack's size.
  __device__ void store(T* to) const {
    if constexpr (bytes == 16) {
      // By halves: nvcc copies a whole 128-bit integer through local memory if the items were set in branches.
      *reinterpret_cast<access*>(to) = access{word_at<std::uint64_t>(8)} << 64 | word_at<std::uint64_t>(0);
    } else {
      *reinterpret_cast<access*>(to) = word_at<access>(0);
    }
  }

 private:
  template <class Word>
  __device__ Word word_at(std::size_t offset) const {
    Word word;
    __builtin_memcpy(&word, reinterpret_cast<const char*>(items) + offset, sizeof(Word));
    return word;
  }
};

template <class Iterator, int Width>
inline constexpr bool is_loaded = (Width > 1 && widest_item<Iterator> > 0);

/// `Width` neighbouring items of an iterator. After `load(iterator)`, `at(iterator, k)` is a copy of item k.
template <class Iterator, int Width, bool IsLoaded = is_loaded<Iterator, Width>>
struct pack {
  __device__ void load(const Iterator&) {}
  __device__ iterator_value_t<Iterator> at(const Iterator& first, int k) { return detail::value_at(first + k); }
};

template <class Contiguous, int Width>
struct pack<Contiguous, Width, true> {
  items_pack<std::remove_reference_t<item_t<Contiguous>>, Width> items;

  __device__ void load(const Contiguous& first) { items.load(tandem::unwrap_contiguous_iterator(first)); }
  __device__ item_t<Contiguous> at(const Contiguous&, int k) { return items[k]; }
};

template <class Function, class Base, class Reference, class Value, int Width>
struct pack<transform_iterator<Function, Base, Reference, Value>, Width, true> {
  using iterator = transform_iterator<Function, Base, Reference, Value>;
  pack<Base, Width> base;

  __device__ void load(const iterator& first) { base.load(first.base()); }
  __device__ iterator_value_t<iterator> at(const iterator& first, int k) {
    transform_argument_t<Base> argument = base.at(first.base(), k);
    return static_cast<iterator_reference_t<iterator>>(first.functor()(argument));
  }
};

template <class Zip, int Width, class Indices = indices_of<typename Zip::iterator_tuple>>
struct zip_pack;

template <class Zip, int Width, std::size_t... I>
struct zip_pack<Zip, Width, std::index_sequence<I...>> {
  tuple<pack<tuple_element_t<I, typename Zip::iterator_tuple>, Width>...> packs;

  __device__ void load(const Zip& first) { (..., get<I>(packs).load(get<I>(first.get_iterator_tuple()))); }
  __device__ auto at(const Zip& first, int k) {
    using items = tuple_of_iterator_references<decltype(get<I>(packs).at(get<I>(first.get_iterator_tuple()), k))...>;
    return items(get<I>(packs).at(get<I>(first.get_iterator_tuple()), k)...);
  }
};

template <class Iterators, int Width>
struct pack<zip_iterator<Iterators>, Width, true> : zip_pack<zip_iterator<Iterators>, Width> {};

/// Returns `use(item)` for item k of a pack. The item may lie within its iterator, and the result may refer to either.
template <class Iterator, int Width, class Use>
__device__ auto with_item([[maybe_unused]] pack<Iterator, Width>& loaded, const Iterator& first, int k, Use use) {
  if constexpr (is_loaded<Iterator, Width>) {
    auto&& item = loaded.at(first, k);
    return use(item);
  } else {
    Iterator position = first + k;
    auto&& item = detail::item(position);
    return use(item);
  }
}

/// Item k of a pack, converted to T.
template <class T, class Iterator, int Width>
__device__ T packed_as([[maybe_unused]] pack<Iterator, Width>& loaded, const Iterator& first, int k) {
  if constexpr (is_loaded<Iterator, Width>) {
    return static_cast<T>(loaded.at(first, k));
  } else {
    return detail::item_as<T>(first + k);
  }
}

/// Calls `visit(k, item)` for `Count` items from `first` on, as T, which one thread loads in as few accesses as it can.
template <class T, int Count, class Iterator, class Visit, int Width = std::min(gpu::pack_width<Iterator>(), Count)>
__device__ void visit_neighbours(const Iterator& first, Visit visit) {
  TANDEM_UNROLL
  for (int i = 0; i < Count; i += Width) {
    pack<Iterator, Width> loaded;
    loaded.load(first + i);
    TANDEM_UNROLL
    for (int k = 0; k < Width; ++k) visit(i + k, gpu::packed_as<T>(loaded, first + i, k));
  }
}

/// A thread's share of a full tile, as `Steps` packs spread so that a block's accesses are consecutive. Loading all of
/// it before any is used keeps enough bytes in flight to fill the memory bus.
template <class Iterator, int Threads, int Width, int Steps>
class packed_tile {
 public:
  static constexpr int items_per_thread = Width * Steps;
  static constexpr int size = Threads * items_per_thread;

  /// `first` must outlive it.
  __device__ packed_tile(const Iterator& first, index_t start) : first_(gpu::borrow(first, start) + offset_of(0)) {
    TANDEM_UNROLL
    for (int step = 0; step < Steps; ++step) packs_[step].load(first_ + step * Threads * Width);
  }

  /// Where this thread's item k lies in the tile. It grows with k.
  __device__ static int offset_of(int k) {
    return (k / Width * Threads + static_cast<int>(threadIdx.x)) * Width + k % Width;
  }

  template <class Use>
  __device__ auto with_item(int k, Use use) {
    return gpu::with_item(packs_[k / Width], first_ + k / Width * Threads * Width, k % Width, use);
  }

  template <class T>
  __device__ T item_as(int k) {
    return gpu::packed_as<T>(packs_[k / Width], first_ + k / Width * Threads * Width, k % Width);
  }

 private:
  borrowed_t<Iterator> first_;
  pack<borrowed_t<Iterator>, Width> packs_[Steps];
};

}  // namespace detail::gpu
TANDEM_NAMESPACE_END
