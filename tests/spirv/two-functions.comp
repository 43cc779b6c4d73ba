#version 450
layout(binding = 0) buffer B { uint limit, result; };

uint step(uint x) {
   if (x % 2 == 0)
      return x + 1;
   return x + 3;
}

void main() {
   while (result < limit)
      result = step(result);
}
