// Thrust's containers, so that kernels and their callers get real argument types. Its algorithms
// choose their own launches, and are stand-ins to the parser.
#pragma once
// Files rely on these coming with it.
#include <algorithm>
#include <type_traits>

#include "narrow_floats.h"

namespace thrust {

template <class T> struct device_ptr {
  device_ptr(T * = nullptr);
  template <class Other> device_ptr(device_ptr<Other>);
  bool operator==(device_ptr) const, operator!=(device_ptr) const;
  T *get() const;
  __add_lvalue_reference(T) operator*() const, operator[](ptrdiff_t) const;
  device_ptr operator+(ptrdiff_t) const, operator-(ptrdiff_t) const;
  ptrdiff_t operator-(device_ptr) const;
  T *address;
};

template <class T> T *raw_pointer_cast(T *);
template <class T> T *raw_pointer_cast(device_ptr<T>);
template <class T> device_ptr<T> device_pointer_cast(T *);

template <class T, class Pointer> struct __launchlint_vector {
  typedef void __launchlint_unsized;
  typedef T value_type;
  typedef Pointer iterator, const_iterator;
  template <class... Arguments> __launchlint_vector(const Arguments &...);
  size_t size() const, capacity() const;
  bool empty() const;
  Pointer data() const, begin() const, end() const, cbegin() const, cend() const;
  T &operator[](size_t) const, &front() const, &back() const;
  void clear(), reserve(size_t), resize(size_t), resize(size_t, const T &), push_back(const T &);
};

template <class T, class Allocator = void>
struct device_vector : __launchlint_vector<T, device_ptr<T>> {
  using __launchlint_vector<T, device_ptr<T>>::__launchlint_vector;
};

template <class T, class Allocator = void>
struct universal_vector : __launchlint_vector<T, device_ptr<T>> {
  using __launchlint_vector<T, device_ptr<T>>::__launchlint_vector;
};

template <class T, class Allocator = void> struct host_vector : __launchlint_vector<T, T *> {
  using __launchlint_vector<T, T *>::__launchlint_vector;
};

template <class T> constexpr T min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> constexpr T max(const T &a, const T &b) { return a < b ? b : a; }

} // namespace thrust
