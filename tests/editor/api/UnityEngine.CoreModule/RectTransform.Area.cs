namespace UnityEngine
{
    public sealed partial class RectTransform
    {
        public Rect rect => new(sizeDelta / -2, sizeDelta);
    }
}
