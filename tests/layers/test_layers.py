"""What layers.py must refuse, and what it must let pass."""

import unittest

from layers import faults

BACKWARD = [
    ("config.hpp", "<tandem/dropin/parts/macros.hpp>"),
    ("config.hpp", "<thrust/version.h>"),
    ("execution/policy.hpp", "<tandem/checked/call.hpp>"),
    ("iterator/reference.hpp", "<tandem/backends/primitives/transform.hpp>"),
    ("utility/tuple.hpp", "<tandem/backends/cuda_cub/libcudacxx.hpp>"),
    ("utility/tuple.hpp", "TANDEM_VENDOR_HEADER(interop.hpp)"),
    ("backends/sequential/assign.hpp", "<tandem/backends/primitives/options.hpp>"),
    ("backends/hip_rocprim/sort.hpp", "<tandem/backends/primitives/options.hpp>"),
    ("backends/gpu/blocks/pack.hpp", '"../primitives/transform.hpp"'),
    ("backends/gpu/runtime/status.hpp", "TANDEM_VENDOR_HEADER(kernel.hpp)"),
    ("backends/gpu/runtime/device.hpp", "<tandem/backends/gpu/runtime/call.hpp>"),
]


class Layers(unittest.TestCase):
    def test_a_backward_include_is_refused(self):
        for header, operand in BACKWARD:
            with self.subTest(header=header, operand=operand):
                (fault,) = faults(header, f"#pragma once\n#  include {operand}  // Why.")
                self.assertRegex(fault, f"^{header}:2: .* is a later layer")

    def test_what_is_in_no_layer_is_refused(self):
        for header, text in [
            ("new/file.hpp", ""),
            ("tandem.hpp", "#include <tandem/new/file.hpp>"),
            ("tandem.hpp", "#include SOME_MACRO(file.hpp)"),
        ]:
            with self.subTest(header=header, text=text):
                (fault,) = faults(header, text)
                self.assertIn("is in no layer", fault)

    def test_earlier_layers_its_own_and_outside_headers_pass(self):
        text = "#include TANDEM_VENDOR_HEADER(runtime.hpp)\n#include <tandem/backends/gpu/runtime/status.hpp>\n"
        self.assertEqual(list(faults("backends/gpu/runtime/device.hpp", text + "#include <vector>")), [])
