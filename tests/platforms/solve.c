/* A user of MKL. LAPACK, unlike a product, needs the parts of MKL in a circle. */
#include <mkl.h>
#include <stdio.h>

enum { kOrder = 300 };
static double a[kOrder][kOrder], b[kOrder];
static MKL_INT pivots[kOrder];

int main(void) {
  for (int i = 0; i < kOrder; ++i) {
    for (int j = 0; j < kOrder; ++j) {
      a[j][i] = i == j ? 2 * kOrder : (i + 2 * j) % 3;
      b[i] += a[j][i] * j;
    }
  }
  const MKL_INT order = kOrder, one = 1;
  MKL_INT info = -1;
  dgesv(&order, &one, a[0], &order, pivots, b, &order, &info);
  int wrong = info != 0;
  for (int i = 0; i < kOrder; ++i) wrong += !(b[i] > i - 1e-9 && b[i] < i + 1e-9);
  printf("%d wrong, in integers of %d bytes\n", wrong, (int)sizeof(MKL_INT));
  return wrong != 0;
}
