// Begins and ends the lives of items, where their memory is.
#pragma once

#include <tandem/iterator/adaptor.hpp>
#include <tandem/iterator/contiguous.hpp>
#include <tandem/iterator/reference.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

struct construct_in_place {
#if defined(__NVCC__) && TANDEM_DEVICE_PASS
  // For `device_only`. It is a warning, as a constructor that only the host can call often does nothing.
#pragma nv_diagnostic push
#pragma nv_diag_default 20011
  template <class T, class... Args>
  TANDEM_HOST_DEVICE static void device_body(T* address, Args&&... args) {
    ::new (static_cast<void*>(address)) T(std::forward<Args>(args)...);
  }
#pragma nv_diagnostic pop
#endif

  TANDEM_ANY_SPACE
  template <class T, class... Args>
  TANDEM_HOST_DEVICE void operator()(T* address, Args&&... args) const {
    ::new (static_cast<void*>(address)) T(std::forward<Args>(args)...);
  }
};

struct destroy_in_place {
  TANDEM_ANY_SPACE
  template <class T>
  TANDEM_HOST_DEVICE void operator()(T* address) const {
    address->~T();
  }
};

/// The source from which an item is constructed as `T()` does.
struct no_arguments {};

template <class T, class Construct>
struct constructing_reference {
  T* address;
  Construct construct;

  TANDEM_ANY_SPACE
  template <class Source>
  TANDEM_HOST_DEVICE void operator=(Source&& source) const {  // NOLINT(misc-unconventional-assign-operator)
    if constexpr (std::is_same_v<remove_cvref_t<Source>, no_arguments>) {
      construct(address);
    } else {
      construct(address, std::forward<Source>(source));
    }
  }
};

/// An output over raw memory: assigning `source` through it calls `construct(address, source)`. A `copy` or
/// `transform` that throws calls `destroy(address)` for each item that it has constructed.
template <class Iterator, class Construct = construct_in_place, class Destroy = destroy_in_place>
class constructing_iterator
    : public iterator_adaptor<constructing_iterator<Iterator, Construct, Destroy>, Iterator, use_default, use_default,
                              use_default, constructing_reference<iterator_value_t<Iterator>, Construct>> {
  friend class tandem::iterator_core_access;

 public:
  template <template <class> class Map>
  using with_parts = constructing_iterator<Iterator, Map<Construct>, Destroy>;

  constructing_iterator() = default;
  TANDEM_HOST_DEVICE explicit constructing_iterator(Iterator base, Construct construct = {}, Destroy destroy = {})
      : constructing_iterator::iterator_adaptor(base), construct_(construct), destroy_(destroy) {}

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void destroy_up_to(const constructing_iterator& last) const {
    for (Iterator at = this->base(); at != last.base(); ++at) destroy_(tandem::addressof(detail::item(at)));
  }

 private:
  TANDEM_HOST_DEVICE constructing_reference<iterator_value_t<Iterator>, Construct> dereference() const {
    return {tandem::addressof(detail::item(this->base())), construct_};
  }

  Construct construct_{};
  Destroy destroy_{};
};

/// Whether assigning through `Output` constructs items, which its `destroy_up_to(last)` destroys.
template <class Output>
inline constexpr bool constructs_items = false;
template <class Iterator, class Construct, class Destroy>
inline constexpr bool constructs_items<constructing_iterator<Iterator, Construct, Destroy>> = true;

/// Whether constructing the items of `Output` from a `Source` is the same as assigning to them. An output whose items
/// have no address can only be assigned to.
template <class Output, class Source>
inline constexpr bool constructs_by_assignment =
    !std::is_reference_v<item_t<Output>> ||
    (std::is_trivially_copyable_v<iterator_value_t<Output>> && std::is_assignable_v<item_t<Output>, Source>);

/// The output through which assigning a `Source` constructs an item of `out`.
template <class Source, class Output>
TANDEM_HOST_DEVICE auto constructing(Output out) {
  if constexpr (constructs_by_assignment<Output, Source>) {
    return out;
  } else {
    return constructing_iterator<Output>(out);
  }
}

/// The inverse of `constructing`.
template <class Output, class Iterator>
TANDEM_HOST_DEVICE Output constructed(Iterator end) {
  if constexpr (std::is_same_v<Output, Iterator>) {
    return end;
  } else {
    return end.base();
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
