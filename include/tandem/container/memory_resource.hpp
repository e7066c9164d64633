// Sources of memory that can be chosen at run time, as in std::pmr but with pointers of any system.
#pragma once

#include <tandem/container/pointer_traits.hpp>
#include <tandem/execution/alignment.hpp>

#include <new>

TANDEM_NAMESPACE_BEGIN
namespace mr {

/// Derive from this and define `do_allocate` and `do_deallocate`.
template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  virtual ~memory_resource() = default;

  /// A block of `bytes` at a multiple of `alignment`, which is a power of two; or std::bad_alloc.
  [[nodiscard]] pointer allocate(std::size_t bytes, std::size_t alignment = detail::default_alignment) {
    return do_allocate(bytes, alignment);
  }
  /// Takes the size and alignment with which `block` was allocated.
  void deallocate(pointer block, std::size_t bytes, std::size_t alignment = detail::default_alignment) noexcept {
    do_deallocate(block, bytes, alignment);
  }
  /// Whether each resource can free the other's blocks.
  bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }

  virtual pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void do_deallocate(pointer block, std::size_t bytes, std::size_t alignment) = 0;
  virtual bool do_is_equal(const memory_resource& other) const noexcept { return this == &other; }
};

template <class Pointer>
bool operator==(const memory_resource<Pointer>& a, const memory_resource<Pointer>& b) noexcept {
  return &a == &b || a.is_equal(b);
}
template <class Pointer>
bool operator!=(const memory_resource<Pointer>& a, const memory_resource<Pointer>& b) noexcept {
  return !(a == b);
}

/// Derive from this to require that `Resource` is a memory resource.
template <class Resource>
struct validator {
  static_assert(std::is_base_of_v<memory_resource<typename Resource::pointer>, Resource>,
                "tandem::mr: a memory resource must derive from mr::memory_resource");
};

/// As `validator`, for two resources.
template <class A, class B>
struct validator2 : private validator<A>, private validator<B> {};
template <class A>
struct validator2<A, A> : private validator<A> {};

/// The program's one default-constructed `Resource`.
template <class Resource>
Resource* get_global_resource() {
  static Resource resource;
  return &resource;
}

/// Host memory from the aligned `operator new`.
class new_delete_resource_base : public memory_resource<> {
 public:
  void* do_allocate(std::size_t bytes, std::size_t alignment = detail::default_alignment) override {
    return ::operator new (detail::bytes_of<char>(bytes), std::align_val_t{alignment});
  }
  void do_deallocate(void* block, std::size_t, std::size_t alignment = detail::default_alignment) override {
    ::operator delete (block, std::align_val_t{alignment});
  }
};

class new_delete_resource final : public new_delete_resource_base {};

/// Hands out the memory of `Upstream` through another kind of pointer.
template <class Upstream, class Pointer>
class fancy_pointer_resource final : public memory_resource<Pointer>, private validator<Upstream> {
 public:
  fancy_pointer_resource(Upstream* upstream = mr::get_global_resource<Upstream>()) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = detail::default_alignment) override {
    return Pointer(tandem::raw_pointer_cast(upstream_->allocate(bytes, alignment)));
  }
  void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) override {
    upstream_->deallocate(typename Upstream::pointer(tandem::raw_pointer_cast(block)), bytes, alignment);
  }

 private:
  Upstream* upstream_;
};

/// Gives one type to resources of any type.
template <class Pointer = void*>
class polymorphic_adaptor_resource final : public memory_resource<Pointer> {
 public:
  polymorphic_adaptor_resource(memory_resource<Pointer>* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = detail::default_alignment) override {
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) override {
    upstream_->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource<Pointer>& other) const noexcept override { return other == *upstream_; }

 private:
  memory_resource<Pointer>* upstream_;
};

}  // namespace mr
TANDEM_NAMESPACE_END
