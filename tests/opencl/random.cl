// SPDX-License-Identifier: MIT
// clang O0: -O0
// clang O2: -O2 -fno-jump-tables -fno-slp-vectorize
//
// tests/generators/kernels.py made this.

kernel void random0(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   d = d * 35 + in[d & 63];
   if ((d >> 9 & 7) < 5) {
      b = b * 19 + (b >> 3);
      if (((a >> 2 & 7) < 4) && fuel-- > 0) goto l1;
   } else {
      a = a * 43 + (c >> 3);
      if (((c >> 1 & 7) < 2 && d < c) && fuel-- > 0) goto l1;
      if (((a >> 6 & 7) < 3) && fuel-- > 0) goto l1;
      while (((d >> 2 & 7) < 2) && fuel-- > 0) {
         d = d * 73 + (a >> 3);
         while (((c >> 6 & 7) < 4) && fuel-- > 0) {
            d = d * 39 + in[c & 63];
            l1: b = b * 63 + (a >> 3);
            a = a * 7 + in[b & 63];
         }
         d = d * 29 + in[c & 63];
      }
   }
   l0: c = c * 81 + (a >> 3);
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random1(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   b = b * 17 + (a >> 3);
   if ((d >> 12 & 7) < 3 || a < b) {
      a = a * 95 + (d >> 3);
      c = c * 5 + in[a & 63];
   } else {
      a = a * 57 + in[d & 63];
      l2: b = b * 73 + (d >> 3);
      if (((b >> 14 & 7) < 4) && fuel-- > 0) goto l0;
      while (((a >> 5 & 7) < 4 || c < d) && fuel-- > 0) {
         b = b * 77 + (c >> 3);
         while (((d >> 1 & 7) < 5) && fuel-- > 0) {
            d = d * 49 + in[d & 63];
            switch ((c >> 5 & 3) | in[64]) {
            case 0:
               a = a * 23 + in[d & 63];
               if ((a >> 15 & 7) < 2) continue;
               d = d * 67 + in[b & 63];
               l1: a = a * 53 + in[b & 63];
               c = c * 37 + (c >> 3);
            case 2:
               a = a * 69 + in[d & 63];
               l0: a = a * 75 + (d >> 3);
               b = b * 47 + (d >> 3);
               c = c * 61 + (a >> 3);
               a = a * 73 + in[b & 63];
               break;
            default:
               a = a * 89 + in[c & 63];
               break;
            }
         }
      }
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random2(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   a = a * 49 + in[a & 63];
   switch ((c >> 5 & 3) | in[64]) {
   case 0:
      c = c * 77 + in[b & 63];
      l2: d = d * 71 + (d >> 3);
      if ((c >> 1 & 7) < 2) {
         c = c * 69 + (d >> 3);
         if (((b >> 10 & 7) < 3 && c < d) && fuel-- > 0) goto l0;
      } else {
         d = d * 77 + (d >> 3);
         if ((b >> 12 & 7) < 5) {
            b = b * 65 + (d >> 3);
            if (((c >> 14 & 7) < 5) && fuel-- > 0) goto l1;
            switch ((b >> 5 & 3) | in[64]) {
            case 0:
               c = c * 41 + (d >> 3);
               d = d * 65 + in[c & 63];
               a = a * 27 + in[c & 63];
               a = a * 77 + (a >> 3);
               break;
            case 2:
               a = a * 33 + (b >> 3);
               d = d * 49 + in[a & 63];
               break;
            default:
               b = b * 17 + in[a & 63];
               l1: a = a * 19 + (c >> 3);
               if (((a >> 12 & 7) < 2) && fuel-- > 0) goto l2;
               break;
            }
            c = c * 45 + (a >> 3);
         } else {
            d = d * 59 + (a >> 3);
            switch ((a >> 5 & 3) | in[64]) {
            case 0:
               c = c * 63 + in[d & 63];
               l0: c = c * 59 + in[a & 63];
               if (((c >> 4 & 7) < 4) && fuel-- > 0) goto l1;
            case 2:
               d = d * 87 + in[a & 63];
               if (((b >> 5 & 7) < 2) && fuel-- > 0) goto l0;
               break;
            default:
               a = a * 93 + in[b & 63];
               c = c * 81 + in[a & 63];
            }
         }
      }
   case 2:
      c = c * 37 + (c >> 3);
   default:
      b = b * 55 + (a >> 3);
      break;
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random3(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   b = b * 79 + (b >> 3);
   while (((a >> 0 & 7) < 5) && fuel-- > 0) {
      b = b * 71 + (b >> 3);
      switch ((b >> 5 & 3) | in[64]) {
      case 0:
         b = b * 97 + (b >> 3);
         b = b * 5 + (a >> 3);
      case 2:
         c = c * 93 + (d >> 3);
         while (((d >> 4 & 7) < 4 && b < d) && fuel-- > 0) {
            c = c * 55 + (d >> 3);
            while (((c >> 13 & 7) < 3) && fuel-- > 0) {
               a = a * 91 + in[c & 63];
               a = a * 39 + (b >> 3);
               l3: d = d * 47 + in[d & 63];
               d = d * 39 + in[b & 63];
            }
            if ((a >> 1 & 7) < 2) {
               c = c * 7 + in[c & 63];
               l2: a = a * 55 + in[a & 63];
               if ((b >> 1 & 7) < 4) break;
               d = d * 85 + (d >> 3);
            } else {
               a = a * 83 + (c >> 3);
               if ((c >> 9 & 7) < 4 || d < c) continue;
               l1: b = b * 61 + (a >> 3);
               if ((c >> 15 & 7) < 2) break;
               c = c * 41 + (c >> 3);
            }
            if (((b >> 10 & 7) < 4) && fuel-- > 0) goto l2;
         }
         if ((a >> 0 & 7) < 3) {
            b = b * 43 + in[c & 63];
            switch ((a >> 5 & 3) | in[64]) {
            case 0:
               a = a * 89 + (c >> 3);
               if (((b >> 14 & 7) < 4) && fuel-- > 0) goto l2;
               break;
            case 2:
               b = b * 37 + in[c & 63];
               a = a * 55 + in[c & 63];
               if ((c >> 13 & 7) < 4) continue;
               break;
            default:
               d = d * 3 + in[b & 63];
               d = d * 97 + in[b & 63];
            }
         } else {
            c = c * 11 + in[c & 63];
            l0: b = b * 91 + in[a & 63];
         }
         break;
      default:
         b = b * 3 + in[d & 63];
      }
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random4(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   b = b * 95 + in[c & 63];
   if (((a >> 12 & 7) < 4) && fuel-- > 0) goto l0;
   if (((b >> 3 & 7) < 4) && fuel-- > 0) goto l2;
   switch ((c >> 5 & 3) | in[64]) {
   case 0:
      c = c * 41 + in[b & 63];
      switch ((c >> 5 & 3) | in[64]) {
      case 0:
         a = a * 67 + (c >> 3);
         l4: d = d * 73 + in[c & 63];
         if (((c >> 6 & 7) < 5) && fuel-- > 0) goto l2;
         break;
      case 2:
         d = d * 41 + in[b & 63];
         a = a * 83 + (a >> 3);
         while (((d >> 10 & 7) < 3) && fuel-- > 0) {
            b = b * 27 + (a >> 3);
            if (((d >> 10 & 7) < 3) && fuel-- > 0) goto l2;
            l3: a = a * 77 + (b >> 3);
            while (((b >> 3 & 7) < 4) && fuel-- > 0) {
               c = c * 7 + in[d & 63];
               if ((a >> 10 & 7) < 4) break;
               l2: d = d * 81 + (a >> 3);
               if ((c >> 4 & 7) < 4) continue;
            }
            if (((a >> 14 & 7) < 3) && fuel-- > 0) goto l2;
         }
      default:
         c = c * 29 + (a >> 3);
         a = a * 97 + in[a & 63];
         l1: b = b * 77 + (a >> 3);
         if (((a >> 9 & 7) < 5) && fuel-- > 0) goto l0;
         break;
      }
      l0: d = d * 7 + (d >> 3);
      if (((b >> 13 & 7) < 3) && fuel-- > 0) goto l3;
      break;
   case 2:
      c = c * 69 + in[c & 63];
      if (((b >> 10 & 7) < 2) && fuel-- > 0) goto l2;
      break;
   default:
      a = a * 65 + in[d & 63];
      d = d * 45 + in[b & 63];
      if (((d >> 6 & 7) < 4) && fuel-- > 0) goto l2;
      break;
   }
   if ((a >> 8 & 7) < 3 && b < d) {
      b = b * 97 + (d >> 3);
      if ((b >> 0 & 7) < 3) {
         a = a * 53 + in[c & 63];
         if (((b >> 10 & 7) < 5) && fuel-- > 0) goto l1;
         if ((a >> 2 & 7) < 2) {
            a = a * 79 + (d >> 3);
            c = c * 41 + in[a & 63];
         } else {
            c = c * 71 + in[a & 63];
            b = b * 31 + (c >> 3);
         }
      } else {
         d = d * 11 + in[d & 63];
      }
   } else {
      c = c * 93 + (d >> 3);
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random5(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   c = c * 61 + in[c & 63];
   if (((a >> 11 & 7) < 5) && fuel-- > 0) goto l1;
   b = b * 55 + in[a & 63];
   if ((b >> 2 & 7) < 3) {
      d = d * 3 + in[b & 63];
      l4: b = b * 39 + in[b & 63];
      if (((b >> 5 & 7) < 3) && fuel-- > 0) goto l4;
   } else {
      d = d * 49 + in[c & 63];
      l3: b = b * 45 + in[c & 63];
      if (((c >> 2 & 7) < 4) && fuel-- > 0) goto l4;
      switch ((c >> 5 & 3) | in[64]) {
      case 0:
         b = b * 93 + (d >> 3);
         l2: a = a * 5 + (c >> 3);
         while (((d >> 11 & 7) < 5) && fuel-- > 0) {
            a = a * 93 + in[d & 63];
            if (((d >> 11 & 7) < 4) && fuel-- > 0) goto l1;
         }
         break;
      case 2:
         d = d * 39 + (a >> 3);
         b = b * 21 + (c >> 3);
         break;
      default:
         a = a * 41 + (c >> 3);
         switch ((b >> 5 & 3) | in[64]) {
         case 0:
            c = c * 95 + in[d & 63];
            l1: d = d * 97 + in[a & 63];
            while (((c >> 8 & 7) < 5) && fuel-- > 0) {
               b = b * 65 + in[a & 63];
               if (((a >> 5 & 7) < 5) && fuel-- > 0) goto l3;
               l0: d = d * 61 + in[c & 63];
               b = b * 91 + (d >> 3);
            }
         case 2:
            d = d * 63 + (c >> 3);
            if (((b >> 15 & 7) < 4 || d < b) && fuel-- > 0) goto l3;
            c = c * 49 + (a >> 3);
            break;
         default:
            c = c * 91 + (d >> 3);
            if (((a >> 15 & 7) < 4) && fuel-- > 0) goto l1;
            if (((c >> 11 & 7) < 4) && fuel-- > 0) goto l2;
            switch ((d >> 5 & 3) | in[64]) {
            case 0:
               c = c * 49 + (b >> 3);
               b = b * 49 + in[b & 63];
               c = c * 23 + (a >> 3);
            case 2:
               d = d * 95 + (c >> 3);
               if (((d >> 5 & 7) < 3) && fuel-- > 0) goto l4;
               break;
            default:
               a = a * 23 + in[d & 63];
               if (((b >> 15 & 7) < 3) && fuel-- > 0) goto l2;
               break;
            }
            break;
         }
      }
   }
   b = b * 3 + (b >> 3);
   if (((d >> 3 & 7) < 4) && fuel-- > 0) goto l2;
   while (((c >> 3 & 7) < 4) && fuel-- > 0) {
      c = c * 19 + (c >> 3);
      if ((c >> 14 & 7) < 3 || d < c) {
         b = b * 47 + in[b & 63];
         d = d * 75 + (a >> 3);
         b = b * 57 + (c >> 3);
      } else {
         d = d * 39 + (b >> 3);
      }
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random6(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   a = a * 7 + (d >> 3);
   l5: d = d * 5 + (c >> 3);
   if (((d >> 3 & 7) < 3) && fuel-- > 0) goto l1;
   switch ((c >> 5 & 3) | in[64]) {
   case 0:
      a = a * 13 + (d >> 3);
      if (((a >> 6 & 7) < 4 && a < c) && fuel-- > 0) goto l5;
      if (((a >> 11 & 7) < 3) && fuel-- > 0) goto l1;
      break;
   case 2:
      a = a * 17 + in[a & 63];
      if (((d >> 7 & 7) < 3) && fuel-- > 0) goto l3;
      switch ((a >> 5 & 3) | in[64]) {
      case 0:
         b = b * 85 + in[b & 63];
         switch ((c >> 5 & 3) | in[64]) {
         case 0:
            c = c * 39 + (d >> 3);
            if ((a >> 5 & 7) < 5) {
               d = d * 33 + (a >> 3);
               d = d * 11 + (d >> 3);
            } else {
               d = d * 93 + (d >> 3);
               if (((d >> 5 & 7) < 2 || a < b) && fuel-- > 0) goto l3;
               l4: d = d * 55 + (c >> 3);
               d = d * 87 + (c >> 3);
            }
            break;
         case 2:
            b = b * 41 + (d >> 3);
            if (((b >> 12 & 7) < 4) && fuel-- > 0) goto l5;
            if ((b >> 9 & 7) < 2) {
               a = a * 81 + in[b & 63];
               l3: c = c * 77 + (c >> 3);
               b = b * 81 + (b >> 3);
               l2: d = d * 31 + (a >> 3);
               c = c * 89 + in[c & 63];
               c = c * 83 + in[b & 63];
            } else {
               a = a * 85 + in[a & 63];
               a = a * 23 + in[b & 63];
               if (((a >> 4 & 7) < 3) && fuel-- > 0) goto l3;
            }
            if ((d >> 8 & 7) < 5) {
               a = a * 39 + (c >> 3);
               c = c * 63 + (c >> 3);
               if (((a >> 7 & 7) < 3) && fuel-- > 0) goto l5;
            } else {
               a = a * 49 + (b >> 3);
               l1: b = b * 11 + (d >> 3);
               if (((b >> 14 & 7) < 5) && fuel-- > 0) goto l3;
            }
            break;
         default:
            c = c * 69 + in[a & 63];
            l0: c = c * 31 + (b >> 3);
            if (((b >> 10 & 7) < 3) && fuel-- > 0) goto l3;
            d = d * 51 + (b >> 3);
            while (((d >> 0 & 7) < 5) && fuel-- > 0) {
               b = b * 37 + (b >> 3);
               if (((b >> 12 & 7) < 2 && a < b) && fuel-- > 0) goto l1;
               a = a * 9 + in[c & 63];
               b = b * 75 + in[d & 63];
            }
         }
         if (((a >> 1 & 7) < 3) && fuel-- > 0) goto l3;
         break;
      case 2:
         a = a * 89 + in[b & 63];
         switch ((d >> 5 & 3) | in[64]) {
         case 0:
            c = c * 31 + (c >> 3);
            switch ((b >> 5 & 3) | in[64]) {
            case 0:
               c = c * 69 + (a >> 3);
               c = c * 49 + in[a & 63];
               break;
            case 2:
               a = a * 49 + in[b & 63];
            default:
               d = d * 19 + (a >> 3);
               break;
            }
            break;
         case 2:
            a = a * 13 + (d >> 3);
            break;
         default:
            c = c * 19 + in[b & 63];
            break;
         }
         break;
      default:
         d = d * 37 + (d >> 3);
         break;
      }
   default:
      b = b * 25 + in[d & 63];
      break;
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random7(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   c = c * 85 + (b >> 3);
   l6: a = a * 67 + in[c & 63];
   if (((d >> 13 & 7) < 2) && fuel-- > 0) goto l0;
   a = a * 75 + in[b & 63];
   b = b * 39 + in[a & 63];
   while (((a >> 9 & 7) < 3 && b < d) && fuel-- > 0) {
      a = a * 65 + in[a & 63];
      if ((d >> 11 & 7) < 4) continue;
      l5: b = b * 69 + (a >> 3);
      if ((c >> 14 & 7) < 4) {
         a = a * 23 + (a >> 3);
         l4: d = d * 87 + in[d & 63];
         c = c * 79 + (c >> 3);
         if ((a >> 2 & 7) < 4) {
            a = a * 85 + (a >> 3);
            if ((c >> 12 & 7) < 4 && d < b) {
               a = a * 29 + in[d & 63];
               l3: b = b * 65 + (d >> 3);
               b = b * 73 + (d >> 3);
               if ((c >> 13 & 7) < 4) continue;
            } else {
               d = d * 13 + in[b & 63];
               l2: b = b * 77 + (a >> 3);
               if ((c >> 0 & 7) < 3) break;
            }
            while (((c >> 4 & 7) < 2) && fuel-- > 0) {
               d = d * 53 + (d >> 3);
               a = a * 29 + in[b & 63];
            }
            c = c * 3 + in[a & 63];
         } else {
            b = b * 81 + (a >> 3);
            l1: b = b * 83 + in[d & 63];
            if ((c >> 15 & 7) < 2 || d < b) break;
         }
      } else {
         d = d * 21 + in[c & 63];
         switch ((c >> 5 & 3) | in[64]) {
         case 0:
            d = d * 29 + in[b & 63];
            switch ((a >> 5 & 3) | in[64]) {
            case 0:
               c = c * 69 + (a >> 3);
               if (((c >> 7 & 7) < 3) && fuel-- > 0) goto l4;
               b = b * 47 + (b >> 3);
            case 2:
               a = a * 35 + (c >> 3);
               if ((c >> 11 & 7) < 2) continue;
               break;
            default:
               b = b * 63 + in[c & 63];
               a = a * 85 + (d >> 3);
               l0: a = a * 63 + in[d & 63];
               if ((c >> 2 & 7) < 5) continue;
               a = a * 19 + in[b & 63];
               break;
            }
            while (((d >> 4 & 7) < 5) && fuel-- > 0) {
               c = c * 5 + in[b & 63];
               a = a * 27 + (b >> 3);
            }
            if (((b >> 9 & 7) < 3) && fuel-- > 0) goto l2;
            break;
         case 2:
            d = d * 97 + in[b & 63];
            if ((d >> 4 & 7) < 3) {
               a = a * 79 + in[d & 63];
               if (((d >> 3 & 7) < 2) && fuel-- > 0) goto l1;
            } else {
               d = d * 33 + in[a & 63];
               if (((a >> 14 & 7) < 2) && fuel-- > 0) goto l6;
            }
            d = d * 91 + in[c & 63];
            break;
         default:
            d = d * 73 + (b >> 3);
            if ((b >> 13 & 7) < 2) {
               c = c * 57 + in[a & 63];
               if ((a >> 4 & 7) < 4 && b < d) break;
            } else {
               a = a * 23 + (d >> 3);
               if (((d >> 12 & 7) < 4) && fuel-- > 0) goto l5;
               if ((a >> 11 & 7) < 2) break;
               d = d * 45 + (a >> 3);
            }
            break;
         }
      }
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random8(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   b = b * 19 + (c >> 3);
   l1: a = a * 33 + in[a & 63];
   while (((b >> 12 & 7) < 2) && fuel-- > 0) {
      d = d * 75 + (d >> 3);
      if ((a >> 15 & 7) < 3) {
         c = c * 51 + (d >> 3);
         l0: c = c * 51 + in[a & 63];
         while (((d >> 3 & 7) < 2) && fuel-- > 0) {
            a = a * 77 + in[d & 63];
            while (((a >> 1 & 7) < 5) && fuel-- > 0) {
               b = b * 39 + (d >> 3);
               if ((b >> 5 & 7) < 2) continue;
               if ((d >> 6 & 7) < 4 && c < d) break;
               b = b * 3 + in[c & 63];
            }
         }
         if ((b >> 8 & 7) < 2) break;
      } else {
         d = d * 25 + (c >> 3);
      }
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random9(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   d = d * 19 + (c >> 3);
   l2: a = a * 79 + (c >> 3);
   c = c * 23 + (a >> 3);
   if ((d >> 5 & 7) < 3) {
      a = a * 91 + in[b & 63];
      c = c * 95 + in[b & 63];
      c = c * 37 + (b >> 3);
   } else {
      c = c * 93 + in[a & 63];
      d = d * 5 + in[d & 63];
   }
   l1: a = a * 77 + in[a & 63];
   if (((a >> 2 & 7) < 3) && fuel-- > 0) goto l1;
   l0: a = a * 55 + in[d & 63];
   d = d * 91 + in[b & 63];
   while (((b >> 5 & 7) < 2 || b < c) && fuel-- > 0) {
      a = a * 33 + (a >> 3);
      while (((a >> 11 & 7) < 2) && fuel-- > 0) {
         a = a * 29 + (c >> 3);
         if (((c >> 0 & 7) < 5 || b < d) && fuel-- > 0) goto l1;
         if (((c >> 3 & 7) < 2 || d < b) && fuel-- > 0) goto l1;
      }
   }
   b = b * 85 + (a >> 3);
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random10(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   a = a * 75 + (d >> 3);
   l2: d = d * 85 + (d >> 3);
   if (((d >> 10 & 7) < 2) && fuel-- > 0) goto l2;
   if (((b >> 11 & 7) < 5) && fuel-- > 0) goto l1;
   if (((c >> 11 & 7) < 3) && fuel-- > 0) goto l0;
   if (((d >> 1 & 7) < 2) && fuel-- > 0) goto l2;
   l1: c = c * 43 + in[c & 63];
   switch ((d >> 5 & 3) | in[64]) {
   case 0:
      d = d * 85 + in[d & 63];
      while (((b >> 7 & 7) < 5) && fuel-- > 0) {
         a = a * 79 + (d >> 3);
         l0: a = a * 75 + (b >> 3);
         if (((a >> 14 & 7) < 3) && fuel-- > 0) goto l0;
         if ((d >> 13 & 7) < 5) break;
         if (((b >> 3 & 7) < 4) && fuel-- > 0) goto l2;
      }
      if (((d >> 11 & 7) < 4) && fuel-- > 0) goto l0;
      a = a * 33 + (c >> 3);
      break;
   case 2:
      d = d * 51 + in[d & 63];
      switch ((b >> 5 & 3) | in[64]) {
      case 0:
         c = c * 11 + (d >> 3);
         if ((d >> 12 & 7) < 3) {
            c = c * 91 + (d >> 3);
            while (((d >> 3 & 7) < 5) && fuel-- > 0) {
               a = a * 9 + in[d & 63];
               b = b * 65 + (a >> 3);
               if ((d >> 14 & 7) < 4) continue;
            }
         } else {
            d = d * 85 + (d >> 3);
         }
      case 2:
         b = b * 81 + (b >> 3);
      default:
         d = d * 39 + in[a & 63];
      }
      break;
   default:
      c = c * 79 + in[a & 63];
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}

kernel void random11(global const uint *in, global uint *out)
{
   const uint id = get_global_id(0);
   uint a = in[id], b = in[63 - id], c = a ^ b >> 9, d = a + b;
   int fuel = 40;
   d = d * 67 + (d >> 3);
   if (((b >> 3 & 7) < 5) && fuel-- > 0) goto l3;
   l3: a = a * 85 + (d >> 3);
   switch ((b >> 5 & 3) | in[64]) {
   case 0:
      a = a * 7 + in[a & 63];
      while (((a >> 14 & 7) < 4) && fuel-- > 0) {
         b = b * 65 + (b >> 3);
         if ((c >> 13 & 7) < 2) {
            c = c * 5 + (b >> 3);
            d = d * 51 + (a >> 3);
         } else {
            a = a * 29 + in[a & 63];
            d = d * 55 + (d >> 3);
         }
      }
      break;
   case 2:
      b = b * 13 + (c >> 3);
      if ((a >> 4 & 7) < 3) {
         a = a * 65 + (a >> 3);
         if (((b >> 13 & 7) < 5 && d < a) && fuel-- > 0) goto l1;
      } else {
         c = c * 29 + in[c & 63];
         while (((a >> 1 & 7) < 3) && fuel-- > 0) {
            c = c * 39 + (a >> 3);
            l2: a = a * 3 + in[b & 63];
            while (((c >> 11 & 7) < 5 && d < c) && fuel-- > 0) {
               d = d * 41 + in[b & 63];
               if (((b >> 12 & 7) < 5) && fuel-- > 0) goto l1;
            }
            a = a * 33 + (a >> 3);
         }
      }
      if ((c >> 13 & 7) < 5) {
         b = b * 31 + in[a & 63];
         while (((a >> 8 & 7) < 3) && fuel-- > 0) {
            b = b * 37 + in[a & 63];
            a = a * 49 + (b >> 3);
            if (((b >> 14 & 7) < 4) && fuel-- > 0) goto l2;
         }
         while (((b >> 1 & 7) < 2) && fuel-- > 0) {
            c = c * 5 + in[c & 63];
            if ((a >> 9 & 7) < 4 || a < d) {
               c = c * 45 + in[a & 63];
               l1: d = d * 5 + (a >> 3);
               a = a * 77 + (d >> 3);
               l0: a = a * 83 + in[a & 63];
               c = c * 51 + (d >> 3);
            } else {
               d = d * 71 + (d >> 3);
            }
         }
      } else {
         a = a * 63 + in[c & 63];
      }
      break;
   default:
      a = a * 35 + (d >> 3);
      break;
   }
   out[id] = ((a * 31 + b) * 31 + c) * 31 + d;
}
