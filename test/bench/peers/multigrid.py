"""A peer for chains that are not flat grids: BiCGSTAB under PyAMG's multigrid or Gauss-Seidel, in doubles and without a proof.

Usage: multigrid.py FAMILY N. The families are those of test/support/shapes.ts.
"""
import json
import sys

import numpy as np
import pyamg
from pyamg.relaxation.relaxation import gauss_seidel
from scipy.sparse import csr_matrix, diags
from scipy.sparse.linalg import LinearOperator, bicgstab

DONE, FAILED = -2, -1


def cube(n):
    """A walk in an n x n x n box, which it leaves by one of three far faces. The chance of "done" is 1/3."""
    s = np.arange(n ** 3)
    for axis, stride in enumerate((1, n, n * n)):
        x = s // stride % n
        yield s[x > 0], s[x > 0] - stride, 1
        yield s, np.where(x < n - 1, s + stride, FAILED if axis else DONE), 1


def queues(n):
    """Three queues in a row, with n - 1 places each. Does one overflow before all are empty again?"""
    s = np.arange(n ** 3)
    a, b, c = s % n, s // n % n, s // (n * n)
    yield s, np.where(a < n - 1, s + 1, DONE), 9
    yield s[a > 0], np.where(b < n - 1, s - 1 + n, DONE)[a > 0], 10
    yield s[b > 0], np.where(c < n - 1, s - n + n * n, DONE)[b > 0], 10
    yield s[c > 0], np.where(s == n * n, FAILED, s - n * n)[c > 0], 10


def tangle(n):
    """n states, each with a next state and two scattered ones, so that no small set of states splits the rest."""
    s = np.arange(n)
    for i, target in enumerate(((s + 1) % n, (s * 48271 + 11) % n, (s * s + s * 16807 + 5) % n)):
        yield s, target, 1 + (s * (i + 3)) % 9
    yield s[49::100], DONE, 5
    yield s[99::100], FAILED, 5


def repair(n):
    """n parts, each mended 30 times as fast as it breaks. "done" is when all are broken: certain, and very slow."""
    s = np.arange(2 ** n - 1)
    for part in range(n):
        to = s ^ 1 << part
        yield s, np.where(to == 2 ** n - 1, DONE, to), np.where(s >> part & 1, 30, 1)


def sweep(right):
    x = np.zeros(states)
    gauss_seidel(matrix, x, np.ascontiguousarray(right), sweep="symmetric")
    return x


family, size = sys.argv[1], int(sys.argv[2])
source, target, weight = (np.concatenate(part) for part in zip(*(np.broadcast_arrays(*edges) for edges in globals()[family](size))))
states = source.max() + 1
weights = csr_matrix((weight, (source, target % (states + 2))), shape=(states, states + 2))
totals = np.asarray(weights.sum(1)).ravel()
matrix = (diags(totals * 1.0) - weights[:, :states]).tocsr()
helper = LinearOperator(matrix.shape, sweep) if family == "tangle" else pyamg.ruge_stuben_solver(matrix).aspreconditioner()
solve = lambda right: bicgstab(matrix, right, rtol=1e-12, maxiter=500, M=helper)[0]
chance = solve(weights[:, states].toarray().ravel() * 1.0)
print(json.dumps({"probability": chance[0], "stepsGivenTarget": solve(totals * chance)[0] / chance[0]}))
