#version 450
#extension GL_KHR_shader_subgroup_ballot : require
// Ballots in blocks that are on no cycle, but inside the loops of the source.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };

uint count() { return subgroupBallotBitCount(subgroupBallot(true)); }

uint by_return(uint lane) {
    for (uint i = 0;; i++) {
        if (i == lane % 2)
            return count();
    }
}

void main() {
    uint lane = gl_GlobalInvocationID.x;
    for (uint i = 0;; i++) {
        if (i == lane % 4) {
            results[3 * lane] = count();
            break;
        }
    }
    for (uint i = 0;; i++) {
        if (i == lane % 2) {
            for (uint k = 0; k < 5; k++) {
                if (k == lane % 8 / 4) {
                    results[3 * lane + 1] = subgroupBallotBitCount(subgroupBallot(true));
                    break;
                }
            }
            break;
        }
    }
    results[3 * lane + 2] = by_return(lane);
}
