# SPDX-License-Identifier: MIT
"""Random programs with branches, loops and calls, as assembly.

v1 to v4 and s12 and s13 have the state. Each level of nesting has its own registers for masks,
counters and links.
"""

import itertools
import random

MAX_DEPTH = 5


class Generator:
    def __init__(self, seed, wave, looks_at_lanes):
        self.random, self.wave, self.looks_at_lanes = random.Random(seed), wave, looks_at_lanes
        self.labels = (f"L{i}" for i in itertools.count())
        self.exec, self.vcc = ("exec_lo", "vcc_lo") if wave == 32 else ("exec", "vcc")
        self.callees = []

    def mask(self, depth):
        first = 20 + 6 * depth
        return f"s{first}" if self.wave == 32 else f"s[{first}:{first + 1}]"

    def vgpr(self):
        return f"v{self.random.randint(1, 4)}"

    def condition(self):
        bits = self.random.choice([3, 12, 0x110, 0xFF])
        return (
            f"v_and_b32 v5, {bits}, {self.vgpr()}; "
            f"v_cmp_{self.random.choice(['eq', 'ne'])}_u32 {self.vcc}, 0, v5"
        )

    def arithmetic(self, depth, may_step):
        a, b, number = self.vgpr(), self.vgpr(), self.random.getrandbits(32) | 1
        choices = [
            f"v_mul_lo_u32 {a}, {a}, {number}; v_xad_u32 {a}, {a}, {b}, s12",
            f"v_alignbit_b32 {a}, {a}, {a}, 7; v_add_nc_u32 {a}, s13, {a}",
            f"{self.condition()}; v_add_co_ci_u32 {a}, {self.vcc}, {a}, {b}, {self.vcc}",
        ]
        step = f"s_mul_i32 s12, s12, {number}; s_add_u32 s13, s13, s12"
        return self.random.choice(choices + [step] * may_step)

    def divergent(self, depth, may_step):
        saved, other, end, b = (
            self.mask(depth),
            next(self.labels),
            next(self.labels),
            f"b{self.wave}",
        )
        skips = self.random.random() < 0.7
        arms = [self.block(depth + 1, may_step and not skips, skips) for _ in range(2)]
        return f"""{self.condition()}; s_and_saveexec_{b} {saved}, {self.vcc}
            s_xor_{b} {saved}, {self.exec}, {saved}; {f"s_cbranch_execz {other}" * skips}; {arms[0]}
            {other}: s_or_saveexec_{b} {saved}, {saved}; s_xor_{b} {self.exec}, {self.exec}, {saved}
            {f"s_cbranch_execz {end}" * skips}; {arms[1]}
            {end}: s_or_{b} {self.exec}, {self.exec}, {saved}"""

    def divergent_loop(self, depth, may_step):
        saved, top, count, b = (
            self.mask(depth),
            next(self.labels),
            f"v{10 + depth}",
            f"b{self.wave}",
        )
        return f"""v_and_b32 {count}, 3, {self.vgpr()}; s_mov_{b} {saved}, 0
            {top}: {self.block(depth + 1, False)}; v_subrev_co_u32 {count}, {self.vcc}, 1, {count}
            s_or_{b} {saved}, {self.vcc}, {saved}; s_andn2_{b} {self.exec}, {self.exec}, {saved}
            s_cbranch_execnz {top}; s_or_{b} {self.exec}, {self.exec}, {saved}"""

    def uniform(self, depth, may_step):
        label, count = next(self.labels), f"s{22 + 6 * depth}"
        body = self.block(depth + 1, may_step)
        if self.random.random() < 0.5:
            return (
                f"s_bitcmp1_b32 s13, {self.random.randrange(8)}; "
                f"s_cbranch_scc1 {label}; {body}; {label}:"
            )
        return (
            f"s_and_b32 {count}, s8, 1; {label}: {body}; "
            f"s_sub_u32 {count}, {count}, 1; s_cbranch_scc0 {label}"
        )

    def call(self, depth, may_step):
        name, back, first = next(self.labels), next(self.labels), 24 + 6 * depth
        link = f"s[{first}:{first + 1}]"
        self.callees.append(f"{name}: {self.block(depth + 1, may_step)}; s_setpc_b64 {link}")
        if self.random.random() < 0.5:
            return (
                f"s_call_b64 {link}, {name}; {self.arithmetic(depth, False)}; "
                f"s_call_b64 {link}, {name}"
            )
        return f"""s_getpc_b64 {link}; {back}: s_add_u32 s{first}, s{first}, {name} - {back}
            s_addc_u32 s{first + 1}, s{first + 1}, ({name} - {back}) >> 32
            s_swappc_b64 {link}, {link}"""

    def look(self, depth, may_step):
        a, label, b, saved = self.vgpr(), next(self.labels), f"b{self.wave}", self.mask(depth)
        restore = f"s_or_{b} {self.exec}, {self.exec}, {saved}; v_add_nc_u32 {a}, s14, {a}"
        return self.random.choice(
            [
                f"v_readfirstlane_b32 s14, {self.vgpr()}; v_add_nc_u32 {a}, s14, {a}",
                f"v_readlane_b32 s14, {self.vgpr()}, 5; v_add_nc_u32 {a}, s14, {a}",
                f"{self.condition()}; s_bcnt1_i32_{b} s14, {self.vcc}; v_add_nc_u32 {a}, s14, {a}",
                f"{self.condition()}; v_mbcnt_lo_u32_b32 {a}, vcc_lo, {a}",
                f"{self.condition()}; s_cbranch_vccz {label}; v_not_b32 {a}, {a}; {label}:",
                f"""{self.condition()}; s_cmp_lg_u32 vcc_lo, 0; s_cselect_b32 s14, 9, 2
                    v_add_nc_u32 {a}, s14, {a}""",
                f"""s_mov_b32 s14, 0; {self.condition()}; s_and_saveexec_{b} {saved}, {self.vcc}
                    s_cbranch_execz {label}; s_mov_b32 s14, 1; {label}: {restore}""",
                f"""s_mov_b32 s14, 0; v_and_b32 v6, 7, {a}; s_mov_{b} {saved}, {self.exec}
                    {label}: s_add_u32 s14, s14, 1; v_cmpx_lt_u32 s14, v6; s_cbranch_execnz {label}
                    {restore}""",
            ]
        )

    def block(self, depth, may_step, is_guarded=True):
        """Only code that no lane skips may step the scalars."""
        kinds = [self.arithmetic]
        if depth < MAX_DEPTH and is_guarded:
            kinds += [self.arithmetic] * depth + [
                self.divergent,
                self.divergent_loop,
                self.uniform,
                self.call,
            ]
            kinds += [self.look] * (self.looks_at_lanes and self.random.random() < 0.5)
        return ";".join(self.random.choice(kinds)(depth, may_step) for _ in range(3 - depth // 2))


def generate(seed, wave, looks_at_lanes):
    generator = Generator(seed, wave, looks_at_lanes)
    body = generator.block(0, True)
    return f"""v_lshl_add_u32 v0, s8, 6, v0; v_lshlrev_b32 v0, 4, v0
        buffer_load_dwordx4 v[1:4], v0, s[0:3], 0 offen; s_buffer_load_dwordx2 s[12:13], s[0:3], 0
        s_waitcnt 0; {body}; buffer_store_dwordx4 v[1:4], v0, s[4:7], 0 offen; s_endpgm
        {";".join(generator.callees)}; .long 0xffffffff"""
