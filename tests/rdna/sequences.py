# SPDX-License-Identifier: MIT
"""Usage: python3 -m rdna.sequences FIRST_SEED BATCHES, in tests/ after ci/test

Random sequences of instructions, which are translated, run, and compared with the simulator.

Unlike generator.py, these follow no compiler's rules: any mask may go to EXEC, and any branch may
skip any code. So about half need their lanes together, and the others test the proof that theirs
can run apart. The sequences of a batch that run the same way are joined into one program, which
hashes what each leaves in its registers.
"""

import json
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import describe, leapfrog

from . import simulator
from .llvm import assemble
from .running import INPUT, OUTPUT, options, run_code, run_in_subgroups, save, user_data

BATCH_SIZE = 100
SLOT_SIZE = 1024
DATA = random.Random(0).randbytes(1024)

START = """v_lshlrev_b32 v0, 4, v0; buffer_load_dwordx4 v[11:14], v0, s[0:3], 0 offen
    s_buffer_load_dwordx2 s[10:11], s[0:3], 0; v_mov_b32 v15, 0; s_waitcnt 0"""
END = "buffer_store_dword v15, v0, s[4:7], 0 offen; s_endpgm"

LOGIC = ["and", "or", "xor", "andn2", "orn2", "nand", "nor", "xnor", "cselect"]
SAVES = [f"{name}_saveexec" for name in ("and", "and", "or", "xor", "andn1", "andn2", "orn2")]
SAVES += ["andn1_wrexec", "andn2_wrexec"]
DPP = ["row_mirror", "row_half_mirror", "row_shl:3", "row_shr:1", "row_ror:5", "row_share:9"]
DPP += ["row_xmask:6", "quad_perm:[3,0,0,2]"]


class Sequence:
    """v1 to v4, s12, s13, SCC and four masks have the state."""

    def __init__(self, seed, wave):
        self.random, self.b, self.name = random.Random(seed), f"b{wave}", f"L{seed}"
        self.exec, self.vcc = ("exec_lo", "vcc_lo") if wave == 32 else ("exec", "vcc")
        self.masks = [f"s{n}" if wave == 32 else f"s[{n}:{n + 1}]" for n in (20, 22, 24)]
        self.masks.append(self.vcc)
        self.num_labels = 0

    def pick(self, *choices):
        return self.random.choice(choices)

    def vgpr(self):
        return f"v{self.random.randint(1, 4)}"

    def scalar(self):
        return self.pick("s12", "s13")

    def source(self):
        return self.pick(self.vgpr(), self.vgpr(), self.scalar(), self.random.randint(-16, 64))

    def mask(self):
        return self.random.choice(self.masks)

    def any_mask(self):
        return self.pick(self.mask(), self.mask(), self.exec, self.pick(0, -1))

    def label(self):
        self.num_labels += 1
        return f"{self.name}_{self.num_labels}"

    def vector(self):
        a, b, source = self.vgpr(), self.vgpr(), self.source()
        return self.pick(
            f"v_{self.pick('add_nc_u32', 'xor_b32', 'mul_u32_u24', 'min_u32')} {a}, {source}, {b}",
            f"v_mov_b32 {a}, {source}",
            f"v_cndmask_b32 {a}, {source}, {b}, {self.mask()}",
            f"v_add_co_ci_u32 {a}, {self.mask()}, {a}, {b}, {self.mask()}",
            self.pick(
                f"v_swap_b32 {a}, {b}",
                f"v_add_nc_u16 {a}, {b}, {source}",
                f"v_and_b32 {a}, 3, {b}",
                f"v_mbcnt_lo_u32_b32 {a}, {self.scalar()}, {b}",
            ),
        )

    def compare(self):
        test = f"{self.pick('lt', 'le', 'gt', 'ge', 'eq', 'ne')}_{self.pick('u32', 'i32')}"
        operands = f"{self.source()}, {self.pick(self.vgpr(), self.vgpr(), self.source())}"
        opposite = f"v_cmp_{self.pick('lt', 'le', 'gt', 'ge', 'eq', 'ne')}_u32 {self.mask()}"
        return self.pick(
            f"v_cmp_{test} {self.mask()}, {operands}",
            f"v_cmp_{test} {self.mask()}, {operands}; {opposite}, {operands}",
            f"v_cmpx_{test} {operands}",
        )

    def logic(self):
        target, b = self.pick(self.mask(), self.mask(), self.exec), self.b
        return self.pick(
            f"s_{self.pick(*LOGIC)}_{b} {target}, {self.any_mask()}, {self.any_mask()}",
            f"s_{self.pick('mov', 'mov', 'not')}_{b} {target}, {self.any_mask()}",
            f"s_{self.pick(*SAVES)}_{b} {self.mask()}, {self.any_mask()}",
        )

    def arithmetic(self):
        a, b, number = self.scalar(), self.scalar(), self.random.randint(0, 9)
        return self.pick(
            f"s_{self.pick('add_u32', 'addc_u32', 'mul_i32', 'cselect_b32')} {a}, {b}, {number}",
            f"s_mov_b32 {a}, {self.pick(b, number)}",
            f"s_bitcmp1_b32 {a}, {number}",
            f"s_cmp_{self.pick('eq', 'lg')}_u{self.b[1:]} {self.mask()}, 0",
            f"v_writelane_b32 v5, {a}, {number % 2}; v_readlane_b32 {b}, v5, {self.pick(0, 1)}",
            f"v_mov_b32 v4, {a}; {self.vector()}; v_readfirstlane_b32 {b}, v4",
        )

    def crossing(self):
        a, b, r, low = self.vgpr(), self.vgpr(), self.random, self.pick("s20", "s22", "vcc_lo")
        flags = self.pick("", " bound_ctrl:1") + self.pick("", " fi:1")
        masks = f"row_mask:{self.pick(15, r.randrange(16))} bank_mask:{self.pick(15, 6)}"
        places = ",".join(str(r.randrange(8)) for _ in range(8))
        pattern = r.randrange(0xE000)
        return self.pick(
            f"v_readfirstlane_b32 {self.scalar()}, {a}",
            f"v_readlane_b32 {self.scalar()}, {a}, {self.pick(self.scalar(), r.randrange(32))}",
            f"v_writelane_b32 {a}, {self.pick(low, self.scalar())}, {r.randrange(32)}",
            f"v_add_nc_u32 {a}, {b}, {a} {self.pick(*DPP)} {masks}{flags}",
            f"v_mov_b32 {a}, {b} dpp8:[{places}]{self.pick('', ' fi:1')}",
            f"v_permlane{self.pick('', 'x')}16_b32 {a}, {b}, s12, s13 "
            f"op_sel:[{self.pick(0, 1)},{self.pick(0, 1)}]",
            f"ds_bpermute_b32 {a}, {b}, {self.vgpr()} offset:{r.randrange(16)}; s_waitcnt 0",
            f"ds_swizzle_b32 {a}, {b} offset:{pattern}; s_waitcnt 0",
            f"s_{self.pick('bcnt1', 'ff1')}_i32_{self.b} {self.scalar()}, {self.any_mask()}",
            f"s_wqm_{self.b} {self.pick(self.exec, self.mask())}, {self.any_mask()}",
            f"v_mbcnt_lo_u32_b32 {a}, {low}, {b}",
            f"s_mov_b32 {self.pick('exec_lo', 's20', 's23')}, {self.pick(low, 's21', 's12')}",
        )

    def skip(self, depth):
        label = self.label()
        test = self.pick("execz", "execz", "execz", "execnz", "vccz", "vccnz", "scc0", "scc1")
        return f"s_cbranch_{test} {label}; {self.some(depth + 1, 3)}; {label}:"

    def branch(self, depth):
        saved, label = self.mask(), self.label()
        return f"""s_and_saveexec_{self.b} {saved}, {self.mask()}; s_cbranch_execz {label}
            {self.some(depth + 1, 3)}; {label}: s_or_{self.b} {self.exec}, {self.exec}, {saved}"""

    def loop(self, depth):
        """Whatever the body does, a lane that is left in it has its count lowered."""
        left, label, count, b = f"s{30 + 4 * depth}", self.label(), f"v{6 + depth}", self.b
        saved = f"s{32 + 4 * depth}"
        if b == "b64":
            left, saved = (f"s[{name[1:]}:{int(name[1:]) + 1}]" for name in (left, saved))
        return f"""s_mov_{b} {saved}, {self.exec}; s_mov_{b} {left}, {self.exec}
            v_and_b32 {count}, 3, {self.vgpr()}; {label}: {self.some(depth + 1, 2)}
            s_mov_{b} {self.exec}, {left}; v_add_nc_u32 {count}, -1, {count}
            v_cmpx_gt_i32 0, {count}; s_andn2_wrexec_{b} {left}, {left}; s_cbranch_scc1 {label}
            s_mov_{b} {self.exec}, {saved}"""

    def some(self, depth, most):
        plain = [self.vector] * 7 + [self.compare] * 4 + [self.logic] * 5 + [self.arithmetic] * 3
        nested = [self.skip, self.skip, self.branch, self.branch, self.loop] * (depth < 2)
        kinds = self.random.choices(
            [*plain, self.crossing, *nested], k=self.random.randint(1, most)
        )
        return ";".join(kind(depth) if kind in nested else kind() for kind in kinds)

    def text(self):
        r = self.random
        before = [f"v_mul_lo_u32 v{i}, {r.getrandbits(32) | 1}, v1{i}" for i in range(1, 5)]
        before += [
            f"v_cmp_lt_u32 {m}, v{i + 1}, v{(i + 1) % 4 + 1}" for i, m in enumerate(self.masks)
        ]
        before += [f"s_mov_b32 s{n}, 0" for n in (21, 23) if self.b == "b32"]

        # A mask that is rare has waves with no lane in it.
        before.append(f"v_cmp_gt_u32 {self.mask()}, {1 << r.randrange(25, 30)}, {self.vgpr()}")
        before.append(
            f"v_mov_b32 v5, 0; s_mul_i32 s12, s10, {r.getrandbits(31)}; s_add_u32 s13, s11, s12"
        )

        after = ["v_xad_u32 v1, v1, v2, v3; v_xad_u32 v1, v1, v4, v15"]
        if r.random() < 0.5:
            after.append(f"v_add_nc_u32 v1, {self.scalar()}, v1")
        if r.random() < 0.5:
            after.append(f"v_add_co_ci_u32 v1, {self.vcc}, 0, v1, {self.mask()}")
        after.append("v_mul_lo_u32 v15, 0x9e3779b1, v1")
        return ";".join([*before, self.some(0, 9), f"s_mov_{self.b} {self.exec}, -1", *after])


def program_of(texts):
    return ";".join([START, *texts, END])


def run_apart(folder, texts, wave):
    """Whether each would."""
    code = assemble(";".join(f".balign {SLOT_SIZE}; {program_of([text])}" for text in texts), wave)
    slots = [code[at : at + SLOT_SIZE] for at in range(0, len(code), SLOT_SIZE)]
    assert len(slots) == len(texts)

    files = [save(folder, slot, f"slot{i}") for i, slot in enumerate(slots)]
    shaders = json.loads(leapfrog("info", "--json", *files, *options(wave)).stdout)["shaders"]
    return ["runs_as_waves" not in shader for shader in shaders]


def agrees(folder, texts, wave, way):
    code = assemble(program_of(texts), wave)
    memory = {INPUT: DATA, OUTPUT: bytes(1024)}
    if way == "in subgroups":
        found = run_in_subgroups(folder, code, options(wave), 1, DATA, 1024)
    else:
        facts = describe(save(folder, code), *options(wave))
        assert ("runs_as_waves" not in facts) == (way == "apart")
        found = run_code(folder, code, options(wave), 1, memory)[OUTPUT].data

    simulator.launch(folder, code, wave, user_data(), memory)
    return found == memory[OUTPUT]


def check_batch(folder, seed):
    """Returns how many sequences ran in each way."""
    wave, counts = 32 << seed % 2, Counter()
    texts = [Sequence(BATCH_SIZE * seed + i, wave).text() for i in range(BATCH_SIZE)]

    # lavapipe takes seconds to compile so many barriers.
    together = "emulated" if seed % 32 < 2 else "in subgroups"
    ways = ["apart" if is_apart else together for is_apart in run_apart(folder, texts, wave)]

    for way in dict.fromkeys(ways):
        own = [text for text, its in zip(texts, ways) if its == way]
        if not agrees(folder, own, wave, way):
            wrong = next(([text] for text in own if not agrees(folder, [text], wave, way)), own)
            raise AssertionError(f"seed {seed}, wave{wave}, {way}: {program_of(wrong)}")
        counts[way] += len(own)
    return counts


def main():
    os.environ.setdefault("GALLIVM_PERF", "nopt")  # or lavapipe's optimizer takes most of the time
    first, count, total = int(sys.argv[1]), int(sys.argv[2]), Counter()
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as folder:
            total += check_batch(Path(folder), seed)
    print(f"{total.total()} sequences agree with the simulator: {dict(total)}")


if __name__ == "__main__":
    main()
