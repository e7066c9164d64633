// main.cu by Tandem's own names.
#include <tandem/tandem.hpp>

#include <iostream>

int main() {
  tandem::device_vector<int> items{30, 10, 40, 20};
  tandem::sort(items.begin(), items.end());
  std::cout << "least " << items.front() << ", sum " << tandem::reduce(items.begin(), items.end()) << '\n';
}
