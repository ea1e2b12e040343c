/** The common parts of ML's library and of CPN Tools' own, in ML. A multiset is a list, as it is there. ’ stands for a backquote. */
export const PRELUDE: string = `
infix 8 ’; infix 7 * / div mod ** // % @+ @++; infix 6 + - ^ ++ -- +++; infixr 5 :: @; infix 5 ^^;
infix 4 = <> < > <= >=; infix 3 := o == <><> != << >> <<= >>= <<== >>==; infix 0 before;
exception Bind and Match and Div and Overflow and Domain and Chr and Size and Subscript and Empty and Option;
exception Fail of string and Subtract and no_singleton and Discrete and Bernoulli and Binomial and Uniform;
exception Exponential and Erlang and Normal and Chisq and Student and Poisson and Rayleigh and Weibull and Gamma and Beta;
structure IEEEReal = struct exception Unordered end
datatype order = LESS | EQUAL | GREATER;

fun not true = false | not false = true
fun ignore _ = ()
fun a before () = a
fun (f o g) x = f (g x)
fun valOf (SOME x) = x | valOf NONE = raise Option
fun isSome (SOME _) = true | isSome NONE = false
fun getOpt (SOME x, _) = x | getOpt (NONE, x) = x

structure Option = struct
  val valOf = valOf and isSome = isSome and getOpt = getOpt
  fun map f (SOME x) = SOME (f x) | map _ NONE = NONE
  fun mapPartial f (SOME x) = f x | mapPartial _ NONE = NONE
  fun filter test x = if test x then SOME x else NONE
  fun join option = getOpt (option, NONE)
  fun app f option = getOpt (map f option, ())
  fun compose (f, g) x = map f (g x)
  fun composePartial (f, g) x = mapPartial f (g x)
end

structure List = struct
  fun null [] = true | null _ = false
  fun hd (x :: _) = x | hd [] = raise Empty
  fun tl (_ :: rest) = rest | tl [] = raise Empty
  fun foldl f start items =
    let fun go (sofar, []) = sofar | go (sofar, x :: rest) = go (f (x, sofar), rest) in go (start, items) end
  fun revAppend ([], back) = back | revAppend (x :: rest, back) = revAppend (rest, x :: back)
  fun rev items = revAppend (items, [])
  fun foldr f start items = foldl f start (rev items)
  fun length (items : 'a list) = size items
  fun map f items = rev (foldl (fn (x, back) => f x :: back) [] items)
  fun app f items = foldl (fn (x, ()) => f x) () items
  fun mapPartial f items = rev (foldl (fn (x, back) => case f x of SOME y => y :: back | NONE => back) [] items)
  fun partition test items =
    let val (yes, no) = foldl (fn (x, (yes, no)) => if test x then (x :: yes, no) else (yes, x :: no)) ([], []) items
    in (rev yes, rev no) end
  fun filter test items = rev (foldl (fn (x, back) => if test x then x :: back else back) [] items)
  fun find _ [] = NONE | find test (x :: rest) = if test x then SOME x else find test rest
  fun exists test items = isSome (find test items)
  fun all test items = not (exists (not o test) items)
  fun concat lists = foldr op @ [] lists
  fun last items = hd (rev items)
  fun getItem [] = NONE | getItem (x :: rest) = SOME (x, rest)
  fun drop (items, 0) = items
    | drop (_ :: rest, n) = if n > 0 then drop (rest, n - 1) else raise Subscript
    | drop ([], _) = raise Subscript
  fun take (items, n) = rev (drop (rev items, length items - n))
  fun nth (items, n) = case drop (items, n) of x :: _ => x | [] => raise Subscript
  fun tabulate (n, f) =
    let fun go (i, back) = if i = n then rev back else go (i + 1, f i :: back)
    in if n < 0 then raise Size else go (0, []) end
  fun collate _ ([], []) = EQUAL | collate _ ([], _) = LESS | collate _ (_, []) = GREATER
    | collate compare (x :: xs, y :: ys) = case compare (x, y) of EQUAL => collate compare (xs, ys) | order => order
end
val null = List.null and hd = List.hd and tl = List.tl and length = List.length and rev = List.rev
val map = List.map and app = List.app and foldl = List.foldl and foldr = List.foldr

structure ListPair = struct
  fun zip (left, right) =
    let fun go (x :: xs, y :: ys, back) = go (xs, ys, (x, y) :: back) | go (_, _, back) = rev back in go (left, right, []) end
  fun unzip pairs = (List.map (fn (x, _) => x) pairs, List.map (fn (_, y) => y) pairs)
  fun map f lists = List.map f (zip lists)
  fun all test lists = List.all test (zip lists)
  fun exists test lists = List.exists test (zip lists)
  fun app f lists = List.app f (zip lists)
  fun foldl f start lists = List.foldl (fn ((x, y), sofar) => f (x, y, sofar)) start (zip lists)
  fun foldr f start lists = List.foldr (fn ((x, y), sofar) => f (x, y, sofar)) start (zip lists)
  exception UnequalLengths
  fun zipEq (left, right) = if length left = length right then zip (left, right) else raise UnequalLengths
  fun mapEq f lists = List.map f (zipEq lists)
  fun allEq test (left, right) = length left = length right andalso all test (left, right)
end

local
  fun compare (a, b) = if a < b then LESS else if a > b then GREATER else EQUAL
  fun min (a, b) = if b < a then b else a
  fun max (a, b) = if b > a then b else a
  fun between (low, high) c = low <= c andalso c <= high
in
  structure Int = struct
    val compare = compare and min = min and max = max
    val maxInt = SOME 1073741823 and minInt = SOME ~1073741824
    val toLarge = IntInf.fromInt and fromLarge = IntInf.toInt
    fun sign n = if n < 0 then ~1 else if n > 0 then 1 else 0
    fun toInt n = n and fromInt n = n
    fun sameSign (a, b) = sign a = sign b
  end
  structure IntInf = struct
    val compare = compare and min = min and max = max and sign = Int.sign
    val toString = Int.toString and quot = Int.quot and rem = Int.rem and sameSign = Int.sameSign
    fun toLarge n = n and fromLarge n = n
    fun divMod (a, b) = (a div b, a mod b) and quotRem (a, b) = (quot (a, b), rem (a, b))
    fun pow (n, k) =
      if k < 0 then (if abs n = 1 then pow (n, ~ k) else IntInf.fromInt (0 div n))
      else if k = 0 then IntInf.fromInt 1
      else let val half = pow (n, k div 2) in if k mod 2 = 0 then half * half else half * half * n end
  end
  structure Real = struct
    val fromInt = real and fromLargeInt = real
    val floor = floor and ceil = ceil and trunc = trunc and round = round
    fun a == b = a <= b andalso a >= b
    fun a != b = not (a == b)
    fun isNan a = a != a
    val posInf = 1.0 / 0.0 and negInf = ~1.0 / 0.0
    fun isFinite a = negInf < a andalso a < posInf
    fun sign a = if isNan a then raise Domain else if a < 0.0 then ~1 else if a > 0.0 then 1 else 0
    fun min (a, b) = if b < a orelse isNan a then b else a
    fun max (a, b) = if b > a orelse isNan a then b else a
    val compare = fn (a, b) => if isNan a orelse isNan b then raise IEEEReal.Unordered else compare (a, b)
  end
  structure Char = struct
    val compare = compare and ord = ord and chr = chr
    val isDigit = between (#"0", #"9") and isLower = between (#"a", #"z") and isUpper = between (#"A", #"Z")
    fun isAlpha c = isLower c orelse isUpper c
    fun isAlphaNum c = isAlpha c orelse isDigit c
    fun isSpace c = c = #" " orelse between (9, 13) (ord c)
    val isAscii = between (0, 127) o ord and isPrint = between (#" ", #"~") and isGraph = between (#"!", #"~")
    fun isCntrl c = isAscii c andalso not (isPrint c)
    fun isPunct c = isGraph c andalso not (isAlphaNum c)
    fun isHexDigit c = isDigit c orelse between (#"a", #"f") c orelse between (#"A", #"F") c
    fun contains s c = List.exists (fn other => other = c) (explode s)
    fun notContains s c = not (contains s c)
    val minChar = chr 0 and maxChar = chr 255 and maxOrd = 255
    fun succ c = chr (ord c + 1) and pred c = chr (ord c - 1)
    fun toUpper c = if isLower c then chr (ord c - 32) else c
    fun toLower c = if isUpper c then chr (ord c + 32) else c
  end
  structure String = struct
    val compare = compare and size = size and substring = substring and explode = explode and str = str
    fun concat parts = foldl (fn (part, sofar) => sofar ^ part) "" parts
    fun concatWith _ [] = "" | concatWith gap (first :: rest) = concat (first :: map (fn part => gap ^ part) rest)
    fun translate f s = concat (map f (explode s))
    fun implode characters = concat (map str characters)
    fun map f s = translate (str o f) s
    fun sub (s, i) = hd (explode (substring (s, i, 1)))
    fun extract (s, i, count) = substring (s, i, getOpt (count, size s - i))
    fun isPrefix part s = size part <= size s andalso substring (s, 0, size part) = part
    fun isSuffix part s = size part <= size s andalso extract (s, size s - size part, NONE) = part
    (* SML/NJ finds nothing in "", not even "". *)
    fun isSubstring part s = s <> "" andalso (isPrefix part s orelse isSubstring part (extract (s, 1, NONE)))
    fun fields isGap s =
      foldr (fn (c, parts) => if isGap c then "" :: parts else str c ^ hd parts :: tl parts) [""] (explode s)
    fun tokens isGap s = List.filter (fn part => part <> "") (fields isGap s)
    fun collate compare (a, b) = List.collate compare (explode a, explode b)
  end
end
structure Bool = struct
  val not = not
  fun toString true = "true" | toString false = "false"
end
structure LargeInt = struct open IntInf end
structure StringCvt = struct
  fun padLeft c width s = String.implode ((width - size s) ’ c) ^ s
  fun padRight c width s = s ^ String.implode ((width - size s) ’ c)
end
structure Math = struct val pi = 3.141592653589793 and e = 2.718281828459045 end
val concat = String.concat and implode = String.implode

val empty = [] and filter = List.filter and ext_col = map
fun ext_ms f items = List.concat (map f items)
fun n ** items = ext_ms (fn x => n ’ x) items
fun a >>= b = (ignore (a -- b); true) handle Subtract => false
fun a <<= b = b >>= a
fun a == b = length a = length b andalso (a >>= b)
fun a <><> b = not (a == b)
fun a >> b = length a > length b andalso (a >>= b)
fun a << b = b >> a
val op != = op <><> and op <<== = op <<= and op >>== = op >>=
fun tests % x = if List.all (fn test => test) tests then [x] else []
fun tests // items = if List.all (fn test => test) tests then items else []
fun cf (x, items) = length (filter (fn y => x = y) items)
fun random [] = raise Empty | random items = List.nth (items, discrete (0, length items - 1))
fun ms_to_col [x] = x | ms_to_col _ = raise no_singleton
fun ms_to_list (items : 'a list) = items
val list_to_ms = ms_to_list

fun mem items x = List.exists (fn y => x = y) items
fun remdupl items = foldr (fn (x, later) => if mem later x then later else x :: later) [] items
fun rm x items = if mem items x then items -- [x] else items
fun rmall x items = filter (fn y => x <> y) items
fun contains whole part = List.all (mem whole) part
fun contains_all whole part = whole >>= part
fun intersect left right =
  rev (#1 (foldl (fn (x, (back, rest)) => if mem rest x then (x :: back, rm x rest) else (back, rest)) ([], right) left))
fun union left right = left @ right
fun listsub whole part = whole -- part
fun ins items x = items @ [x]
fun ins_new items x = if mem items x then items else ins items x
val fmap = ext_ms
fun pos x items =
  let fun go (_, []) = raise Match | go (i, y :: rest) = if x = y then i else go (i + 1, rest) in go (0, items) end
fun sort less items =
  let
    fun merge (x :: xs, y :: ys, back) = if less (y, x) then merge (x :: xs, ys, y :: back) else merge (xs, y :: ys, x :: back)
      | merge (xs, ys, back) = List.revAppend (back, xs @ ys)
    val half = length items div 2
  in if half = 0 then items else merge (sort less (List.take (items, half)), sort less (List.drop (items, half)), []) end
val sort_ms = sort
structure ListMergeSort = struct
  val sort = fn isGreater => sort (fn (x, y) => isGreater (y, x))
  fun sorted isGreater items = null items orelse not (ListPair.exists isGreater (items, tl items))
end
val P_HIGH = 100 and P_NORMAL = 1000 and P_LOW = 10000
`.replaceAll("’", "`");
